import { context, hover, open, Page, reload, renamed, restore, run, soon } from './session';
import { appendFileSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { afterAll, describe, expect, it } from 'vitest';
import { withChange } from '../../../server/contract/choices';
import { mixlens, scratchFolder } from '../../command-line';
import { wire } from './fake-client';
import { editor, events, TabInputText, TextDocument, Uri, ViewColumn, workspace } from './fake-vscode';
import { rows } from './rows';

const folder = scratchFolder('panel');
afterAll(() => rmSync(folder, { recursive: true }));
const at = (name: string) => Uri.file(join(folder, name));

function file(name: string, text: string | Buffer = rows('a,b')) {
  writeFileSync(at(name).fsPath, text);
  return at(name);
}

function rename(from: string, to: string) {
  renameSync(at(from).fsPath, at(to).fsPath);
  renamed(at(from), at(to));
}

const stacked = `symbol,price\n${['IBM', 'AAPL']
  .flatMap((name, k) =>
    rows('x', 100, k)
      .split('\n')
      .slice(1, -1)
      .map((x) => `${name},${x}`),
  )
  .join('\n')}\n`;
const withSevens = (seed: number) => `${rows('mu', 100, seed)}7\n7\n`;

async function pressUndo(page: Page, job: 'inspect' | 'mixing' | 'fit', label: string) {
  const undo = (await page.settled())[job].undos!.find((each) => each.label === label)!;
  for (const { group, key, value } of undo.changes)
    page.store.choose(withChange(page.store.choices, group, { [key]: value ?? undefined }));
}

describe('running again', () => {
  it.each([
    ['Cancel', (page: Page) => page.store.send({ type: 'cancel' })],
    ['the death of the server', () => wire.kill()],
  ])('Estimate starts a new run after %s', async (_, interrupt) => {
    const uri = file('again.csv');
    wire.stalled = true;
    await run('estimate', uri);
    const page = new Page(editor.panels[0]);
    await soon(() => expect(wire.requests).toHaveLength(3));
    interrupt(page);
    expect((await page.settled()).mixing.result).toBeUndefined();
    wire.stalled = false;
    await run('estimate', uri);
    expect((await page.series()).n).toBe(120);
  });

  it('stays cancelled, with the last answer, while the file grows, until it is told to follow', async () => {
    const uri = file('growing.csv', rows('a'));
    const page = await open(uri);
    wire.stalled = true;
    appendFileSync(uri.fsPath, '0.1\n');
    await soon(() => expect(page.store.jobs.mixing.progress).toBeDefined());
    expect(page.store.setting!.changes).toBe('followed');
    page.store.send({ type: 'cancel' });
    await page.settled();
    Object.assign(wire, { stalled: false, requests: [] });
    appendFileSync(uri.fsPath, '0.2\n');
    await delay(1200);
    page.hide();
    page.show();
    expect((await page.settled()).mixing).toMatchObject({ stopped: true, result: { series: [{ n: 120 }] } });
    expect([wire.requests, page.store.setting!.changes]).toEqual([[], 'paused']);
    page.store.send({ type: 'retry' });
    expect((await page.series()).n).toBe(122);
  });

  it('a command that follows an edit at once gets the edited rows', async () => {
    const uri = file('typed.csv');
    const page = await open(uri);
    editor.documents[0].edit(rows('a,b', 130));
    await run('estimate', uri);
    expect((await page.series()).n).toBe(130);
  });

  it('answers from the same rows in every tab while following is paused', async () => {
    const uri = file('paused.csv');
    const page = await open(uri);
    page.store.send({ type: 'pause' });
    await page.settled();
    appendFileSync(uri.fsPath, '0.1,0.2\n');
    page.store.openColumn('b');
    expect(await page.series()).toMatchObject({ column: 'b', n: 120 });
  });
});

describe('choices', () => {
  it('undoes only the choice that caused an error', async () => {
    const page = await open(file('undo.csv'));
    page.store.change('reading', { missing: ['-99'], decimal: 'point' });
    await page.settled();
    page.store.change('reading', { time: 'nowhere' });
    await pressUndo(page, 'inspect', 'Undo “Time column”');
    page.store.change('mixing', { maxLag: 30 });
    await page.settled();
    page.store.change('mixing', { maxLag: -4 });
    await pressUndo(page, 'mixing', 'Undo “Largest lag”');
    expect((await page.series()).beta).toHaveLength(30);
    expect(page.store.choices.reading).toEqual({ missing: ['-99'], decimal: 'point' });
  });

  it('offers to undo nothing when the file is at fault', async () => {
    const uri = file('vanishing.csv');
    const page = await open(uri);
    page.store.change('reading', { decimal: 'point' });
    await page.settled();
    rmSync(uri.fsPath);
    page.store.send({ type: 'retry' });
    expect((await page.settled()).inspect).toMatchObject({
      problem: { message: expect.stringContaining('Cannot read') },
      undos: [],
    });
  });

  it('lets a series lapse with its group column, and a window with its method', async () => {
    const page = await open(file('stacked.csv', stacked));
    page.store.change('reading', { group: 'symbol' });
    page.store.change('reading', { only: 'IBM' });
    expect((await page.series()).n).toBe(100);
    page.store.change('reading', { group: 'none' });
    page.store.change('mixing', { method: 'histogram', window: 40 });
    page.store.change('mixing', { method: 'auto' });
    expect((await page.series()).n).toBe(200);
  });

  it('lets a column lapse, with its steps, when the file loses it', async () => {
    const page = await open(file('columns.csv'));
    page.store.change('mixing', { columns: ['b'], transforms: ['difference'], delta: 0.01 });
    await page.settled();
    file('columns.csv', rows('c'));
    page.store.send({ type: 'retry' });
    await soon(async () => expect(await page.series()).toMatchObject({ column: 'c', transforms: [] }));
    expect(page.store.choices.mixing).toEqual({ delta: 0.01 });
  });

  it('takes the column from a right-click on a cell, but not from one beside the text', async () => {
    const uri = file('clicked.csv', rows('temperature,humidity'));
    const document = await workspace.openTextDocument(uri);
    const { length } = document.lineAt(5).text;
    const rightClick = async (character: number) => {
      editor.textEditor = { document, selection: { isSingleLine: true, start: { line: 5, character } } };
      await run('estimate', uri);
    };
    await rightClick(length);
    const page = new Page(editor.panels[0]);
    expect((await page.series()).column).toBe('temperature');
    await rightClick(length - 2);
    expect((await page.series()).column).toBe('humidity');
  });
});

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
    expect(restored.store.setting!.names).toEqual([`${when}.csv`]);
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
    expect([(await page.series()).n, page.store.setting!.names]).toEqual([100, ['saved.csv']]);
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

it('a problem goes when its cell is mended while the panel is hidden', async () => {
  const uri = file('bad.csv', `${rows('x')}oops\n0.5\n`);
  const page = await open(uri);
  expect(editor.problems.get(String(uri))).toMatchObject([{ range: { line: 121 } }]);
  page.hide();
  editor.documents[0].edit(`${rows('x')}0.1\n0.5\n`);
  await soon(() => expect(editor.problems.size).toBe(0));
  page.show();
  expect((await page.series()).n).toBe(122);
});

it("a binary file is not opened as text, and is not given the editor's encoding", async () => {
  editor.settings.encoding = 'windows1252';
  await open(file('packed.csv.gz', gzipSync(rows('a'))));
  expect(editor.documents).toEqual([]);
  expect(wire.requests[0].params.source.reading).toEqual({});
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

describe('exports', () => {
  it('the report holds every tab that was used, with command lines that give the same figures', async () => {
    const page = await open(file("it's used.csv"));
    page.store.change('reading', { toLine: 101 });
    page.store.openColumn('b');
    await page.settled();
    page.store.change('fit', { model: 'linear', lags: 1, inputs: [] });
    page.store.choose({ tab: 'fit' });
    const { fit, mixing } = await page.settled();
    page.store.choose({ tab: 'data' });
    await page.settled();
    await run('export', 'html', at('used.html'));
    const lines = [
      ...readFileSync(at('used.html').fsPath, 'utf8').matchAll(/<pre>(mixlens .*?)<\/pre>/g),
    ].map(([, line]) => line.replaceAll('&#39;', "'"));
    const name = "'it'\\''s used.csv'";
    expect(lines).toEqual([
      `mixlens mixing ${name} --column b --to-line 101`,
      `mixlens fit ${name} --target b --model linear --lags 1 --inputs '' --to-line 101`,
      `mixlens inspect ${name} --to-line 101`,
    ]);
    const [first, second] = lines.slice(0, 2).map((line) => {
      const words = line.replace(name, 'FILE').split(' ').slice(1);
      const given = words.map((word) => ({ FILE: "it's used.csv", "''": '' })[word] ?? word);
      return JSON.parse(mixlens([...given, '--json'], { cwd: folder }).stdout);
    });
    expect([first.series[0].beta, second.cvRmse]).toEqual([
      mixing.result!.series[0].beta,
      fit.result!.cvRmse,
    ]);
  });

  it('a tab that has no answer does not hold back the report', async () => {
    const page = await open(file('partly.csv'));
    page.store.change('fit', { lambda: -1 });
    page.store.choose({ tab: 'fit' });
    await page.settled();
    await run('export', 'html', at('partly.html'));
    expect(readFileSync(at('partly.html').fsPath, 'utf8')).toMatch(/<svg[^]*λ must be/);
  });

  it('names the one series that is chosen', async () => {
    const page = await open(file('stocks.csv', stacked));
    page.store.change('reading', { group: 'symbol', only: 'IBM' });
    await page.settled();
    editor.answers.save = ({ defaultUri }) => defaultUri;
    await run('export', 'html');
    expect(readFileSync(at('stocks.IBM.report.html').fsPath, 'utf8')).toMatch(
      /<\/h1><p>[^<]*IBM[^]*--only IBM/,
    );
  });

  it('from the Columns tab is that table, as it is filtered', async () => {
    const page = await open(file('table.csv', rows('x1,x2,y')), 'compareColumns');
    page.store.change('columns', { filter: 'x' });
    await page.settled();
    await run('export', 'json', at('table.json'));
    const { series } = JSON.parse(readFileSync(at('table.json').fsPath, 'utf8'));
    expect(series).toMatchObject([{ column: 'x1' }, { column: 'x2' }]);
  });

  it("never gives another file's report", async () => {
    await open(file('analysed.csv'));
    editor.activeTab = { input: new TabInputText(file('other.csv')) };
    await run('export', 'html', at('other.html'));
    expect(editor.messages).toEqual([expect.stringMatching(/nothing to export.*other\.csv/)]);
  });
});

it('points to From line where the editor withholds the selection', async () => {
  editor.activeTab = { input: new TabInputText(file('large.csv')) };
  editor.answers.message = () => 'Open the Data tab';
  await run('analyseSelection');
  expect(editor.messages[0]).toContain('From line');
  const page = new Page(await soon(() => editor.panels[0] ?? Promise.reject()));
  await page.settled();
  expect(page.store.choices.tab).toBe('data');
});

it('opens a sample beside the walkthrough, and goes on with it in the later steps', async () => {
  mkdirSync(join(folder, 'samples'));
  file(join('samples', 'two-state.json'), readFileSync(resolve('samples', 'two-state.json')));
  context.extensionUri = Uri.file(folder);
  reload();
  editor.activeTab = {};
  await run('openSample', 'two-state.json');
  expect([editor.shown[0].viewColumn, editor.panels[0].viewColumn]).toEqual([
    ViewColumn.Beside,
    ViewColumn.Two,
  ]);
  editor.panels[0].active = false;
  await run('suggestBlocks');
  const page = new Page(editor.panels[0]);
  await page.settled();
  expect(page.store.setting).toMatchObject({ choices: { tab: 'blocks' }, truth: { column: 'value' } });
});
