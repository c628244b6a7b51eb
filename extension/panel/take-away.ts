import { homedir } from 'node:os';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { snippets } from '../../server/export/snippets';
import type { ExportKind, ParamsOf, ResultOf } from '../../server/protocol';
import type { SeriesReport } from '../../server/reports/mixing';
import { UserError } from '../../server/user-error';
import { nameOf, pickFiles } from '../documents';
import type { Server } from '../server';
import { problemOf } from './jobs';

const EXPORTS: Record<ExportKind | 'png', { label: string; suffix: string; about?: 'mixing' | 'fit' }> = {
  html: { label: 'Report as HTML', suffix: 'report.html' },
  json: { label: 'Report as JSON', suffix: 'report.json' },
  curve: { label: 'β curve as CSV', suffix: 'beta.csv', about: 'mixing' },
  folds: { label: 'Fold indices as CSV', suffix: 'folds.csv', about: 'mixing' },
  fitted: { label: 'Fitted values and residuals as CSV', suffix: 'fitted.csv', about: 'fit' },
  predictions: { label: 'Predictions for another file as CSV', suffix: 'predictions.csv', about: 'fit' },
  png: { label: 'Chart as PNG', suffix: 'chart.png' },
};

export async function pickExport(about: 'mixing' | 'fit'): Promise<ExportKind | 'png' | undefined> {
  const items = Object.entries(EXPORTS).flatMap(([id, entry]) =>
    (entry.about ?? about) === about ? [{ label: entry.label, id: id as ExportKind | 'png' }] : [],
  );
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
  write: (token: vscode.CancellationToken) => Promise<ResultOf<'export'> | void>,
): Promise<void> {
  try {
    if (target.scheme !== 'file')
      throw new UserError('Exports are written on the machine that holds the data. Choose a folder there.');
    const result = await vscode.window.withProgress(
      { location: vscode.ProgressLocation.Notification, title: 'MixLens: exporting', cancellable: true },
      (_, token) => write(token),
    );

    const notes = result?.notes.map(({ message }) => message) ?? [];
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

/** Asks for whatever file the request leaves open. */
export async function exportResult(
  server: Server,
  request: Omit<ParamsOf<'export'>, 'target'>,
  given?: vscode.Uri,
): Promise<void> {
  const data = vscode.Uri.parse(request.source.uris[0]);
  const predict =
    request.kind === 'predictions'
      ? (request.predict ?? (await pickFiles('Predict the rows of', data))?.[0].toString())
      : undefined;
  if (request.kind === 'predictions' && !predict) return;
  const target =
    given ?? (await pickTarget(predict ? vscode.Uri.parse(predict) : data, EXPORTS[request.kind].suffix));
  if (target)
    await saving(target, (token) =>
      server.request('export', { ...request, predict, target: target.toString() }, token),
    );
}

export async function savePng(data: vscode.Uri[], name: string, base64: string | null): Promise<void> {
  if (base64 === null) return void vscode.window.showInformationMessage('This tab has no chart to export.');
  const target = await pickTarget(data[0], `${name}.png`);
  const { writeExport } = await import('../../server/files/write-export');
  if (target)
    await saving(target, async () =>
      writeExport(
        target.fsPath,
        Buffer.from(base64, 'base64'),
        data.map(({ fsPath }) => fsPath),
      ),
    );
}

export async function copyText(text: string): Promise<void> {
  await vscode.env.clipboard.writeText(text);
  vscode.window.setStatusBarMessage('MixLens: copied to the clipboard', 3000);
}

export async function copySnippet(series: SeriesReport | undefined): Promise<void> {
  if (!series?.blocks)
    return void vscode.window.showInformationMessage('There are no block sizes to copy yet.');
  const picked = await vscode.window.showQuickPick(Object.values(snippets), { title: 'Copy as code' });
  if (picked) await copyText(picked.code({ ...series, blocks: series.blocks }));
}
