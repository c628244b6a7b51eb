// What outlasts a rename, a reload and a release.
import { context, hover, open, reload, renamed, restore, soon } from './session';
import { renameSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { editor, events, TextDocument, Uri, workspace } from './fake-vscode';
import { at, file } from './files';
import { rows } from './rows';

function rename(from: string, to: string) {
  renameSync(at(from).fsPath, at(to).fsPath);
  renamed(at(from), at(to));
}

const withSevens = (seed: number) => `${rows('mu', 100, seed)}7\n7\n`;

describe('files that get another name', () => {
  it.each([
    ['before', true],
    ['after', false],
  ])('a hidden panel follows a rename %s a reload', async (when, before) => {
    const page = await open(file('old.csv'));
    page.store.openColumn('b');
    page.store.send({ type: 'dependenceMap', lag: 4 });
    await page.settled();
    page.hide();
    if (!before) reload();
    rename('old.csv', `${when}.csv`);
    if (before) reload();
    const restored = await restore(page.saved);
    expect(restored.store.context!.names).toEqual([`${when}.csv`]);
    expect([(await restored.series()).column, restored.store.jobs.dependenceMap.result!.lag]).toEqual([
      'b',
      4,
    ]);
  });

  it('overrides move with the file, and once forgotten stay so under the old name', async () => {
    const page = await open(file('first.csv', withSevens(1)));
    page.store.change('reading', { missing: ['7'] });
    await page.settled();
    rename('first.csv', 'second.csv');
    expect(await hover(at('second.csv'), 1, 1)).toContain('2 missing');
    page.store.choose({ reading: {} });
    await page.settled();
    rename('second.csv', 'first.csv');
    expect((await page.series()).n).toBe(102);
    editor.panels[0].dispose();
    expect(await hover(at('first.csv'), 1, 1)).toContain(' 0 missing');
  });

  it('a panel follows its untitled buffer to the file that it is saved as', async () => {
    const buffer = new TextDocument(Uri.parse('untitled:Untitled-1'), withSevens(1), true);
    editor.documents.push(buffer);
    const page = await open(buffer.uri);
    page.store.change('reading', { missing: ['7'] });
    await page.settled();
    events.saved.fire(await workspace.openTextDocument(file('unrelated.csv')));
    events.saved.fire(
      await workspace.openTextDocument(file('saved.csv', withSevens(1).replaceAll('\n', '\r\n'))),
    );
    editor.documents.shift();
    page.store.send({ type: 'retry' });
    expect([(await page.series()).n, page.store.context!.names]).toEqual([100, ['saved.csv']]);
    expect(context.globalState.keys()).toEqual([`reading ${at('saved.csv')}`]);
  });
});

describe('chains', () => {
  it('a chain with other columns can be removed again', async () => {
    file('run_2.csv', rows('p,q,r'));
    const page = await open(file('run_1.csv'));
    page.store.send({ type: 'addSiblings' });
    await soon(() => expect(page.store.jobs.inspect.problem).toBeDefined());
    page.store.send({ type: 'keepFiles', files: [0] });
    expect((await page.series()).n).toBe(120);
  });

  it('a missing code reaches the hovers of all, and outlives the panel', async () => {
    const uris = [file('left.csv', withSevens(1)), file('right.csv', withSevens(2))];
    const page = await open(uris);
    page.store.change('reading', { missing: ['7'] });
    await page.settled();
    reload();
    for (const uri of uris) expect(await hover(uri, 1, 1)).toContain('2 missing');
  });
});

describe('what the first release stored', () => {
  it('reading choices still apply', async () => {
    const uri = file('remembered.csv', withSevens(1));
    await context.globalState.update(`reading ${uri}`, { version: 1, reading: { missing: ['7'] } });
    expect(await hover(uri, 1, 1)).toContain('2 missing');
    expect((await (await open(uri)).series()).n).toBe(100);
  });

  it('a panel opens whole, and again after the next reload', async () => {
    const saved = {
      version: 1,
      uris: [String(file('stored.csv'))],
      choices: {
        tab: 'blocks',
        reading: { decimal: 'point', toLine: 111 },
        mixing: { columns: ['b'], transforms: ['drop-burn-in'], burnIn: 10, period: 12, window: 3 },
        fit: { target: 'a', lags: 2 },
      },
      view: { 'log axis': true },
    };
    const first = await restore(saved);
    reload();
    const { store } = await restore(first.saved);
    expect(store.jobs.mixing.result!.series[0]).toMatchObject({ column: 'b', n: 100 });
    expect(store.choices).toMatchObject({ ...saved.choices, mixing: { burnIns: [10], periods: [] } });
    expect(store.viewed('log axis', false)).toBe(true);
  });
});
