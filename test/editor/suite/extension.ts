// Runs inside the editor, against its real API.
import assert from 'node:assert/strict';

import { appendFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import type { ExtensionState } from '../../../extension/main';
import type { PanelResults } from '../../../server/contract/protocol';
import type { PanelJob } from '../../../server/contract/tabs';
import { eventually } from '../../eventually';
import { autoregression, simulate } from '../../simulate/processes';
import { processesUnder } from '../../processes';

const { executeCommand } = vscode.commands;
const inFolder = (name: string) => vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0].uri, name);
const rowsOf = (rho: number, n: number, seed = 1) =>
  `${Array.from(simulate(autoregression(rho), n, seed), (x) => x.toFixed(4)).join('\n')}\n`;
let state: ExtensionState;

function file(name: string, text: string | Buffer) {
  writeFileSync(inFolder(name).fsPath, text);
  return inFolder(name);
}

function result<J extends PanelJob>(
  uri: vscode.Uri,
  job: J,
  wanted: (result: PanelResults[J]) => unknown = () => true,
) {
  return eventually(() => {
    const found = state.resultFor(uri, job);
    assert.ok(found && wanted(found), `The ${job} result is ${JSON.stringify(found)?.slice(0, 400)}`);
    return found;
  });
}
const series = async (uri: vscode.Uri, n?: number) =>
  (await result(uri, 'mixing', ({ series }) => !n || series[0].n === n)).series[0];

async function hoverAt(uri: vscode.Uri, line: number, character: number) {
  await vscode.workspace.openTextDocument(uri);
  const hovers = await executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    uri,
    new vscode.Position(line, character),
  );
  return hovers
    .flatMap(({ contents }) => contents as vscode.MarkdownString[])
    .find(({ value }) => /missing|MixLens/.test(value));
}
const expectHover = (uri: vscode.Uri, line: number, character: number, pattern: RegExp) =>
  eventually(async () => assert.match((await hoverAt(uri, line, character))?.value ?? '', pattern));

async function withSetting(key: string, value: unknown, check: () => Promise<unknown>) {
  const update = (next: unknown) =>
    vscode.workspace.getConfiguration('mixlens').update(key, next, vscode.ConfigurationTarget.Global);
  await update(value);
  await check().finally(() => update(undefined));
}

describe('the extension', () => {
  before(async () => (state = await vscode.extensions.getExtension('mixlens.mixlens')!.activate()));
  afterEach(async () => {
    for (const document of vscode.workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
      await vscode.window.showTextDocument(document);
      await executeCommand('workbench.action.revertAndCloseActiveEditor');
    }
    await executeCommand('workbench.action.closeAllEditors');
  });

  it('lets the server sleep through settings, lock files and prose', async () => {
    const numbers = JSON.stringify({ sizes: Array.from({ length: 40 }, (_, i) => i) });
    const files = [
      file('package.json', numbers),
      file('package-lock.json', numbers),
      file('theme.json', '{"tab": 4, "font": "mono"}'),
      file('notes.txt', 'We met on 3 May, and spoke for 2 hours.\n'.repeat(20)),
    ];
    for (const uri of files) assert.equal(await hoverAt(uri, 0, 4), undefined);
    assert.equal(state.serverRunning(), false);
  });

  it('estimates (4/9)·2⁻ᵃ for the two-state sample', async () => {
    await executeCommand('mixlens.openSample', 'two-state.json');
    const { beta } = await series(
      vscode.Uri.joinPath(
        vscode.extensions.getExtension('mixlens.mixlens')!.extensionUri,
        'samples',
        'two-state.json',
      ),
    );
    beta.slice(0, 4).forEach((value, i) => assert.ok(Math.abs(value - (4 / 9) * 2 ** -(i + 1)) < 0.02));
  });

  it('picks the measurement, not the id or the counter, and keeps several files open', async () => {
    const text = rowsOf(0.7, 900).replace(/^(?=.)/gm, (_, at) => `${at},7,`);
    const [first, second] = [
      file('данные 1.CSV', `row,user_id,speed\n${text}`),
      file('noise.tsv', `e\n${rowsOf(0, 700)}`),
    ];
    for (const uri of [first, second]) await executeCommand('mixlens.estimate', uri);
    assert.deepEqual(
      [(await series(first)).column, (await series(first)).verdict, (await series(second)).verdict],
      ['speed', 'mixing', 'independent'],
    );
  });

  it('hovers in any column of a quoted semicolon file whose language was relabelled', async () => {
    // Half are 2 and half are 4, in an order that has nothing to do with the other columns.
    const lines = Array.from(
      { length: 40 },
      (_, t) => `${t % 2 ? '2,5;"y"' : '1,5;"x;😀"'};${(7 * t) % 40 < 20 ? 2 : 4}\n`,
    );
    const uri = file('quoted.csv', `"a;b";"😀 note";wert\n${lines.join('')}`);
    await vscode.languages.setTextDocumentLanguage(await vscode.workspace.openTextDocument(uri), 'ini');
    await expectHover(uri, 0, 3, /a;b.*40 values, 0 missing.*\nmean 2 /);
    await expectHover(uri, 1, 7, /😀 note/);
    await expectHover(uri, 1, 11, /wert[^]*mean 3 · sd 1.013 · range 2 to 4[^]*β\(1\) = /);
    assert.deepEqual((await hoverAt(uri, 1, 11))!.isTrusted, { enabledCommands: ['mixlens.openColumn'] });
    await withSetting('hover.enabled', false, async () => assert.equal(await hoverAt(uri, 1, 11), undefined));
  });

  it('hovers in JSON and JSON Lines', async () => {
    const records = Array.from({ length: 30 }, (_, i) => JSON.stringify({ a: i % 2, loss: 3 * (i % 3) }));
    await expectHover(file('records.json', `[\n${records.join(',\n')}\n]`), 2, 9, /loss[^]*mean 3 /);
    await expectHover(file('log.jsonl', records.join('\n')), 2, 9, /loss[^]*mean 3 /);
  });

  it('shows reading notes as problems, only once the file is analysed', async () => {
    const uri = file('faulty.csv', `x\n${rowsOf(0.5, 50)}oops\n${rowsOf(0.5, 50, 2)}`);
    await expectHover(uri, 1, 1, /1 missing/);
    assert.deepEqual(vscode.languages.getDiagnostics(uri), []);
    await executeCommand('mixlens.estimate', uri);
    await eventually(() =>
      assert.deepEqual(
        vscode.languages.getDiagnostics(uri).map(({ range }) => range.start.line),
        [51],
      ),
    );
    await executeCommand('workbench.action.closeAllEditors');
    await eventually(() => assert.deepEqual(vscode.languages.getDiagnostics(uri), []));
  });

  it('analyses unsaved edits and the selected rows, and leaves the file alone', async () => {
    const text = `x\n${rowsOf(0.5, 400)}`;
    const uri = file('edited.csv', text);
    const editor = await vscode.window.showTextDocument(uri);
    await executeCommand('mixlens.estimate');
    await series(uri, 400);
    await editor.edit((edit) => edit.delete(new vscode.Range(1, 0, 101, 0)));
    await series(uri, 300);
    await vscode.window.showTextDocument(uri, {
      viewColumn: vscode.ViewColumn.One,
      selection: new vscode.Range(10, 0, 260, 0),
    });
    await executeCommand('mixlens.analyseSelection');
    await series(uri, 250);
    assert.equal(readFileSync(uri.fsPath, 'utf8'), text);
  });

  it('does not take a new untitled buffer for the last one', async () => {
    for (const n of [300, 320]) {
      const document = await vscode.workspace.openTextDocument();
      const editor = await vscode.window.showTextDocument(document);
      // The editor fills a new buffer from the last one's backup if that is not yet deleted, whatever content is given.
      await editor.edit((edit) =>
        edit.replace(new vscode.Range(0, 0, document.lineCount, 0), rowsOf(0.5, n)),
      );
      await executeCommand('mixlens.estimate');
      await series(document.uri, n);
      await vscode.window.showTextDocument(document, vscode.ViewColumn.One);
      await executeCommand('workbench.action.revertAndCloseActiveEditor');
      await executeCommand('workbench.action.closeAllEditors');
    }
  });

  it("reads a file in the editor's encoding", async () => {
    const uri = file('wide.csv', Buffer.from(`\ufeffTempératur°\n${rowsOf(0.5, 300)}`, 'utf16le'));
    await executeCommand('mixlens.estimate', uri);
    assert.equal((await series(uri, 300)).column, 'Températur°');
  });

  it('follows a file that grows, is renamed, is deleted and comes back', async () => {
    const [uri, renamed] = [file('job.csv', `loss\n${rowsOf(0.5, 300)}`), inFolder('done.csv')];
    await executeCommand('mixlens.estimate', uri);
    await series(uri, 300);
    appendFileSync(uri.fsPath, rowsOf(0.5, 200, 2));
    await series(uri, 500);
    const edit = new vscode.WorkspaceEdit();
    edit.renameFile(uri, renamed);
    await vscode.workspace.applyEdit(edit);
    await series(renamed, 500);
    rmSync(renamed.fsPath);
    await eventually(() => assert.equal(state.resultFor(renamed, 'mixing'), undefined));
    await series(file('done.csv', rowsOf(0.5, 250)), 250);
  });

  it('ends on the last of 100 rapid changes of a setting', async function () {
    // The editor writes its settings file anew for each.
    this.timeout(300_000);
    const uri = file('settings.csv', `x\n${rowsOf(0.8, 20_000)}`);
    await executeCommand('mixlens.suggestBlocks', uri);
    const settings = vscode.workspace.getConfiguration('mixlens');
    for (let horizon = 1; horizon < 100; horizon++) void settings.update('horizon', horizon, true);
    await withSetting('horizon', 100, () =>
      result(uri, 'mixing', ({ series: [{ blocks }] }) => blocks!.cvGap === blocks!.thinning + 99),
    );
  });

  it('fits, and exports every kind of file, but never over the data', async () => {
    const text = `x\n${rowsOf(0.8, 600)}`;
    const uri = file('export.csv', text);
    const exported = async (kind: string, predict?: vscode.Uri) => {
      await executeCommand('mixlens.export', kind, inFolder(`out.${kind}`), predict);
      return readFileSync(inFolder(`out.${kind}`).fsPath, 'utf8');
    };
    await executeCommand('mixlens.estimate', uri);
    assert.deepEqual(JSON.parse(await exported('json')).series[0].blocks, (await series(uri)).blocks);
    assert.match(await exported('curve'), /^column,lag,beta/);
    assert.match(await exported('folds'), /^row,line,fold_1.*\n0,2,test,train/);
    assert.match(await exported('html'), /<svg/);
    await executeCommand('mixlens.export', 'curve', uri);
    assert.equal(readFileSync(uri.fsPath, 'utf8'), text);
    await executeCommand('mixlens.fit', uri);
    assert.ok(Math.abs((await result(uri, 'fit')).coefficients[0].estimate - 0.8) < 0.08);
    assert.equal((await exported('fitted')).split('\n').length, 602);
    assert.match(await exported('predictions', file('next.csv', 'x\n1\n2\n')), /\n0,2,\n1,3,0\.[78]\d+\n$/);
  });

  it('compares all columns', async () => {
    const [slow, quick] = [rowsOf(0.9, 2000), rowsOf(0, 2000, 2)].map((text) => text.trim().split('\n'));
    const uri = file('two.csv', `slow,quick\n${slow.map((value, i) => `${value},${quick[i]}`).join('\n')}`);
    await executeCommand('mixlens.compareColumns', uri);
    const { columns } = await result(uri, 'overview', ({ columns }) => columns.length === 2);
    assert.deepEqual(Object.fromEntries(columns.map(({ column, verdict }) => [column, verdict])), {
      slow: 'mixing',
      quick: 'independent',
    });
  });

  it('works on a file over 50 MiB, which the editor withholds', async () => {
    const uri = file(
      'large.csv',
      `x,remark\n${rowsOf(0.6, 60_000).replaceAll('\n', `,${'.'.repeat(900)}\n`)}`,
    );
    await executeCommand('vscode.open', uri);
    await executeCommand('mixlens.estimate');
    await series(uri, 60_000);
    await executeCommand('mixlens.fit', uri);
    assert.equal((await result(uri, 'fit')).lags, 1);
    await executeCommand('mixlens.compareColumns', uri);
    await result(uri, 'overview', ({ columns }) => columns.length === 1);
    await executeCommand('mixlens.export', 'html', inFolder('large.html'));
    assert.ok(existsSync(inFolder('large.html').fsPath));
  });

  it('works again after the server is restarted, and after it is killed', async function () {
    await executeCommand('mixlens.restartServer');
    await executeCommand('mixlens.showLog');
    await executeCommand('mixlens.estimate', file('before.csv', rowsOf(0.5, 300)));
    await series(inFolder('before.csv'), 300);
    if (process.platform !== 'linux') this.skip();
    await executeCommand('mixlens.fit', file('busy.csv', rowsOf(0.5, 200_000)));
    process.kill(
      processesUnder(process.pid).find(({ command }) => /dist.server\.js/.test(command))!.pid,
      'SIGKILL',
    );
    await eventually(() => assert.equal(state.serverRunning(), false));
    await executeCommand('mixlens.estimate', file('after.csv', rowsOf(0.5, 310)));
    await series(inFolder('after.csv'), 310);
  });
});
