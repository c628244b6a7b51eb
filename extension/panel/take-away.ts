import { homedir } from 'node:os';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { type AnalysisName, definitionOf, type Question } from '../../server/contract/analyses';
import type { ExportKind, ResultOf, Source } from '../../server/contract/protocol';
import type { Snippet } from '../../server/contract/reports/parts';
import { UserError } from '../../server/contract/user-error';
import { nameOf, pickFiles } from '../documents';
import type { Server } from '../server';
import { problemOf } from './jobs';

export async function pickExport(analysis: AnalysisName): Promise<ExportKind | 'png' | undefined> {
  const tables = Object.entries(definitionOf(analysis).tables);
  const items: { id: ExportKind | 'png'; label: string }[] = [
    { id: 'html', label: 'Report as HTML' },
    { id: 'json', label: 'Report as JSON' },
    ...tables.map(([id, { label }]) => ({ id: id as ExportKind, label: `${label} as CSV` })),
    { id: 'png', label: 'Chart as PNG' },
  ];
  return (await vscode.window.showQuickPick(items, { title: 'Export' }))?.id;
}

function pickTarget(data: vscode.Uri, suffix: string): Thenable<vscode.Uri | undefined> {
  const name = `${nameOf(data).replace(/\.\w+$/, '')}.${suffix}`;
  // The samples lie in the extension's own folder, which an update deletes.
  const own = data.scheme === 'file' && !data.fsPath.startsWith(dirname(__dirname));
  const folder = own
    ? vscode.Uri.joinPath(data, '..')
    : (vscode.workspace.workspaceFolders?.[0].uri ?? vscode.Uri.file(homedir()));
  return vscode.window.showSaveDialog({
    title: 'Save the export',
    defaultUri: vscode.Uri.joinPath(folder, name),
  });
}

const REQUEST_CANCELLED = -32800;

async function saving(
  target: vscode.Uri,
  write: (token: vscode.CancellationToken) => Promise<ResultOf<'export'>>,
): Promise<void> {
  try {
    if (target.scheme !== 'file')
      throw new UserError('Exports are written on the machine that holds the data. Choose a folder there.');
    const result = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: 'MixLens: exporting', cancellable: true },
      (_, token) => write(token),
    );

    const notes = result.notes.map(({ message }) => message);
    void vscode.window
      .showInformationMessage(unlinked([`Saved ${nameOf(target)}.`, ...notes].join(' ')), 'Open')
      .then((open) => open && vscode.commands.executeCommand('vscode.open', target));
  } catch (error) {
    if ((error as { code?: number }).code !== REQUEST_CANCELLED)
      void vscode.window.showErrorMessage(unlinked(problemOf(error).message));
  }
}

/** A notification would read [a](b) in a name as a link. */
const unlinked = (text: string): string => text.replaceAll('](', '] (');

/** Asks for whatever file is not given: the one to write, and the one that the table `needs`. */
export async function exportResult(
  server: Server,
  { source, kind, question }: { source: Source; kind: ExportKind; question: Question },
  given: { target?: vscode.Uri; needed?: vscode.Uri },
): Promise<void> {
  const data = vscode.Uri.parse(source.uris[0]);
  const { tables, options: definitions } = definitionOf(question.analysis);
  const needs = tables[kind]?.needs;
  const needed = needs ? (given.needed ?? (await pickFiles(definitions[needs].label, data))?.[0]) : undefined;
  if (needs && !needed) return;
  const target =
    given.target ?? (await pickTarget(needed ?? data, kind in tables ? `${kind}.csv` : `report.${kind}`));
  if (!target) return;
  const options = { ...question.options, ...(needs && { [needs]: String(needed) }) };
  const questions = [{ ...question, options } as Question];
  // The save dialog has asked before it returns the name of a file that exists.
  const force = !given.target;
  await saving(target, (token) =>
    server.request('export', { source, kind, questions, target: String(target), force }, token),
  );
}

export async function savePng(
  server: Server,
  source: Source,
  name: string,
  base64: string | null,
): Promise<void> {
  if (base64 === null) return void vscode.window.showInformationMessage('This tab has no chart to export.');
  const target = await pickTarget(vscode.Uri.parse(source.uris[0]), `${name}.png`);
  if (target)
    await saving(target, (token) =>
      server.request('saveChart', { source, base64, target: String(target), force: true }, token),
    );
}

export async function copyText(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage('MixLens: copied to the clipboard', 3000);
}

export async function copySnippet(snippets: Snippet[] = []): Promise<void> {
  if (snippets.length === 0)
    return void vscode.window.showInformationMessage('There is no code to copy yet.');
  const picked = await vscode.window.showQuickPick(snippets, { title: 'Copy as code' });
  if (picked) await copyText(picked.code);
}
