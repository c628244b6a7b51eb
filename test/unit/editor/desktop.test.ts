// What differs on Windows, on macOS and in the desktop editor, none of which code-server on Linux shows.
import { context, hover, open, reload, renamed, restore, run } from './session';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { afterAll, describe, expect, it, vi } from 'vitest';
import type { URI } from 'vscode-uri';
import { editor, Uri } from './fake-vscode';
import { rows } from './rows';
import { locked } from './windows-disk';

const { root, real } = await vi.hoisted(async () => {
  const real = await vi.importActual<typeof import('node:fs')>('node:fs');
  const { tmpdir } = await vi.importActual<typeof import('node:os')>('node:os');
  const root = real.mkdtempSync(`${tmpdir()}/mixlens-windows-`);
  // vscode-uri looks at the platform once, as it loads.
  const { platform } = process;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  await import('vscode-uri');
  Object.defineProperty(process, 'platform', { value: platform });
  return { root, real };
});
vi.mock('node:fs', async () => (await import('./windows-disk')).windowsDisk(real, root));
vi.mock('node:path', async (original) => ({ ...(await original<typeof import('node:path')>()).win32 }));
vi.mock('node:os', () => ({ homedir: () => 'C:\\Users\\Me' }));
afterAll(() => real.rmSync(root, { recursive: true }));

const DATA = `${rows('x')}7\n`;

function file(path: string, text = DATA) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
  return Uri.file(path);
}

/** Exports with this answer to the save dialog, and returns the path that the dialog offered. */
async function exportTo(answer: URI | undefined, kind = 'curve') {
  let offered = '';
  editor.answers.save = ({ defaultUri }: { defaultUri: URI }) => {
    offered = defaultUri.fsPath;
    return answer;
  };
  await run('export', kind);
  return offered;
}

describe('paths', () => {
  it.each([
    ['a drive', 'C:\\My data\\50% #1', 'c:\\My data\\50% #1'],
    ['a share', '\\\\server\\share\\runs', '\\\\server\\share\\runs'],
  ])('on %s are read, hovered and exported to', async (_, folder, shown) => {
    const uri = file(`${folder}\\log.csv`);
    const page = await open(uri);
    expect([(await page.series()).n, page.store.context!.names]).toEqual([121, ['log.csv']]);
    expect(await hover(uri, 1, 1)).toContain('121 values');
    expect(await exportTo(Uri.file(`${folder}\\out.csv`))).toBe(`${shown}\\log.curve.csv`);
    expect(readFileSync(`${folder}\\out.csv`, 'utf8')).toMatch(/^column,lag,beta/);
  });

  it('with the drive letter in either case are one file', async () => {
    const page = await open(file('C:\\case\\a.csv'));
    page.store.change('reading', { missing: ['7'] });
    await page.settled();
    await run('estimate', Uri.file('c:\\case\\a.csv'));
    expect(editor.panels).toHaveLength(1);
    reload();
    expect(await hover(Uri.parse('file:///c%3A/case/a.csv'), 1, 1)).toContain('1 missing');
  });

  it("in the report's command line say nothing of the machine", async () => {
    await open([file('C:\\Users\\Me\\one\\draws.csv'), file('C:\\Users\\Me\\two\\draws.csv')]);
    await exportTo(Uri.file('C:\\Users\\Me\\both.html'), 'html');
    expect(readFileSync('C:\\Users\\Me\\both.html', 'utf8')).toContain(
      'mixlens mixing draws.csv ../two/draws.csv<',
    );
  });

  it.each([
    ['file', 'C:\\runs\\a.csv', 'C:\\runs\\A.CSV', 'C:\\runs\\A.CSV'],
    ['folder', 'C:\\runs', 'c:\\Runs', 'C:\\Runs\\a.csv'],
  ])("that change only in a %s's case keep their panel and overrides", async (_, from, to, path) => {
    const page = await open(file('C:\\runs\\a.csv'));
    page.store.change('reading', { missing: ['7'] });
    await page.settled();
    renamed(Uri.file(from), Uri.file(to));
    reload();
    expect((await (await restore(page.saved)).series()).n).toBe(120);
    expect(context.globalState.keys()).toEqual([`reading ${Uri.file(path)}`]);
  });
});

describe('the save dialog', () => {
  it('may be cancelled', async () => {
    await open(file('C:\\cancelled\\a.csv'));
    await exportTo(undefined);
    expect([readdirSync('C:\\cancelled'), editor.messages]).toEqual([['a.csv'], []]);
  });

  it('has asked before it names a file that exists, which a caller of the command has not', async () => {
    await open(file('C:\\asked\\a.csv'));
    const notes = file('C:\\asked\\notes.csv', 'mine');
    await run('export', 'curve', notes);
    expect(readFileSync(notes.fsPath, 'utf8')).toBe('mine');
    await exportTo(notes);
    expect(readFileSync(notes.fsPath, 'utf8')).toMatch(/^column,lag/);
  });

  it('cannot name the data file, in whatever case', async () => {
    await open(file('C:\\guarded\\a.csv'));
    await exportTo(Uri.file('c:\\GUARDED\\A.CSV'));
    expect(readFileSync('C:\\guarded\\a.csv', 'utf8')).toBe(DATA);
    expect(editor.messages).toEqual([expect.stringContaining('is the data file')]);
  });

  it('may name a locked file, which stays whole with nothing left beside it', async () => {
    await open(file('C:\\locked\\a.csv'));
    locked.add('c:\\locked\\open.csv');
    await exportTo(file('C:\\locked\\open.csv', 'in a spreadsheet'));
    expect(editor.messages).toEqual([expect.stringContaining('another program has it locked')]);
    expect(readFileSync('C:\\locked\\open.csv', 'utf8')).toBe('in a spreadsheet');
    expect(readdirSync('C:\\locked')).toEqual(['a.csv', 'open.csv']);
  });

  it('may name a file on the near side of a remote window, which is refused', async () => {
    await open(file('C:\\remote\\a.csv'));
    await exportTo(Uri.parse('vscode-local:/c%3A/remote/near.csv'));
    expect(editor.messages).toEqual([expect.stringContaining('the machine that holds the data')]);
    expect(existsSync('C:\\remote\\near.csv')).toBe(false);
  });

  it.each([[undefined], [[]]])(
    "starts at home for a sample when the workspace's folders are %j",
    async (folders) => {
      context.extensionUri = Uri.file('c:\\extensions\\mixlens');
      reload();
      editor.folders = folders;
      await open(file('C:\\extensions\\mixlens\\samples\\own.csv'));
      expect(await exportTo(undefined)).toBe('c:\\Users\\Me\\own.curve.csv');
    },
  );
});
