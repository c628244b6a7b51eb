import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { analysisNames, definitionOf, type Question } from '../../server/contract/analyses';
import { questionOf } from '../../server/contract/choices';
import type { ExportKind, ResultOf, Source } from '../../server/contract/protocol';
import { type TabId, tabIds, tabOf } from '../../server/contract/tabs';
import { UserError } from '../../server/contract/user-error';
import { nameOf, pickFiles, unlinked } from '../documents';
import type { Server } from '../server';
import { settingsFor } from '../stored-choices';
import { problemOf } from './jobs';
import type { PanelState } from './state';

interface Exporter {
  root: vscode.Uri;
  server: Server;
}

/** The file to write, and the one that the table `needs`. The user is asked for those that are not given. */
export interface ExportFiles {
  target?: vscode.Uri;
  needed?: vscode.Uri;
}

export async function pickExport(tab: TabId): Promise<ExportKind | 'png' | undefined> {
  const tables = Object.entries(definitionOf(tabOf(tab).analysis).tables);
  const items: { id: ExportKind | 'png'; label: string; description?: string }[] = [
    { id: 'html', label: 'Report as HTML', description: 'every tab that you have used' },
    { id: 'json', label: 'Report as JSON', description: 'this tab' },
    ...tables.map(([id, { label }]) => ({ id: id as ExportKind, label: `${label} as CSV` })),
    { id: 'png', label: 'Chart as PNG' },
  ];
  return (await vscode.window.showQuickPick(items, { title: 'Export' }))?.id;
}

/** A page holds every analysis that was used. Any other export is of this tab, or of the analysis that has the table. */
function questionsFor(kind: ExportKind, { choices, used, uris }: PanelState): Question[] {
  const shown = tabOf(choices.tab).analysis;
  const inTabOrder = [...new Set(tabIds.map((tab) => tabOf(tab).analysis))];
  const names =
    kind === 'html'
      ? inTabOrder.filter((name) => name === shown || used.includes(name))
      : [[shown, ...analysisNames].find((name) => kind in definitionOf(name).tables) ?? shown];
  return names.map((name) => questionOf(name, choices, settingsFor(uris[0])));
}

/** `parts` end the name that is offered. A series' name may hold what no file's name can. */
function pickTarget(
  root: vscode.Uri,
  data: vscode.Uri,
  ...parts: (string | undefined)[]
): Thenable<vscode.Uri | undefined> {
  const stem = nameOf(data).replace(/\.\w+$/, '');
  const name = [stem, ...parts]
    .filter(Boolean)
    .join('.')
    .replace(/[\\/:*?"<>|]/g, '_');
  // The samples lie in the extension's own folder, which an update deletes.
  const own = data.scheme === 'file' && !String(data).startsWith(`${root}/`);
  const workspace = vscode.workspace.workspaceFolders?.find(({ uri }) => uri.scheme === 'file');
  const folder = own ? vscode.Uri.joinPath(data, '..') : (workspace?.uri ?? vscode.Uri.file(homedir()));
  return vscode.window.showSaveDialog({
    title: 'Save the export',
    defaultUri: vscode.Uri.joinPath(folder, name),
  });
}

/** LSP's code. */
const REQUEST_CANCELLED = -32800;

/** Shows the progress of writing, and then how it ended. */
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

export async function exportResult(
  { root, server }: Exporter,
  source: Source,
  state: PanelState,
  kind: ExportKind,
  given: ExportFiles,
): Promise<void> {
  const [question, ...others] = questionsFor(kind, state);
  const data = vscode.Uri.parse(source.uris[0]);
  const { tables, options: definitions } = definitionOf(question.analysis);
  const needs = tables[kind]?.needs;
  const needed = needs ? (given.needed ?? (await pickFiles(definitions[needs].label, data))?.[0]) : undefined;
  if (needs && !needed) return;
  const target =
    given.target ??
    (await pickTarget(
      root,
      needed ?? data,
      source.reading.only,
      kind in tables ? `${kind}.csv` : `report.${kind}`,
    ));
  if (!target) return;
  const options = { ...question.options, ...(needs && { [needs]: String(needed) }) };
  const questions = [{ ...question, options } as Question, ...others];
  // The save dialog has asked before it returns the name of a file that exists.
  const force = !given.target;
  await saving(target, (token) =>
    server.request('export', { source, kind, questions, target: String(target), force }, token),
  );
}

export async function savePng(
  { root, server }: Exporter,
  source: Source,
  name: string,
  base64: string | null,
): Promise<void> {
  if (base64 === null) return void vscode.window.showInformationMessage('This tab has no chart to export.');
  const target = await pickTarget(root, vscode.Uri.parse(source.uris[0]), source.reading.only, `${name}.png`);
  if (target)
    await saving(target, (token) =>
      server.request('saveChart', { source, base64, target: String(target), force: true }, token),
    );
}
