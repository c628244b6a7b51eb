// When a panel's analyses run, and with which choices.
import { context, open, Page, reload, run, soon } from './session';
import { appendFileSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { withChange } from '../../../server/contract/choices';
import { wire } from './fake-client';
import { editor, TabInputText, Uri, ViewColumn, workspace } from './fake-vscode';
import { file, folder, stacked } from './files';
import { rows } from './rows';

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
    expect(page.store.context!.changes).toBe('followed');
    page.store.send({ type: 'cancel' });
    await page.settled();
    Object.assign(wire, { stalled: false, requests: [] });
    appendFileSync(uri.fsPath, '0.2\n');
    await delay(1200);
    page.hide();
    page.show();
    expect((await page.settled()).mixing).toMatchObject({ stopped: true, result: { series: [{ n: 120 }] } });
    expect([wire.requests, page.store.context!.changes]).toEqual([[], 'paused']);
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
  expect(page.store.context).toMatchObject({ choices: { tab: 'blocks' }, truth: { column: 'value' } });
});
