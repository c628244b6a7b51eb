import * as vscode from 'vscode';
import samples from '../samples/index.json';
import type { PanelContext } from '../server/contract/protocol';
import { openDocumentAt } from './documents';

const uriOf = (root: vscode.Uri, file: string): vscode.Uri => vscode.Uri.joinPath(root, 'samples', file);

/** Asks which sample, unless `file` names one. */
export async function pickSample(root: vscode.Uri, file?: string): Promise<vscode.Uri | undefined> {
  const items = samples.map((sample) => ({ label: sample.file, detail: sample.description }));
  const picked =
    items.find(({ label }) => label === file) ??
    (await vscode.window.showQuickPick(items, { title: 'Open a simulated sample' }));
  return picked && uriOf(root, picked.label);
}

export async function truthFor(root: vscode.Uri, uris: vscode.Uri[]): Promise<PanelContext['truth']> {
  const sample = samples.find(
    ({ file }) => uris.length === 1 && uriOf(root, file).toString() === uris[0].toString(),
  );
  if (!sample || openDocumentAt(uris[0].toString())?.isDirty) return null;
  const untouched = await vscode.workspace.fs.stat(uris[0]).then(
    ({ size }) => size === sample.bytes,
    () => false,
  );
  return untouched ? { column: sample.column, beta: sample.beta } : null;
}
