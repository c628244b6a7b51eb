import * as vscode from 'vscode';
import { DATA_EXTENSIONS } from '../server/contract/data-files';

export const nameOf = (uri: vscode.Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);

export function openDocumentAt(uri: string): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => document.uri.toString() === uri);
}

/** The file in the active tab. Tabs know it also when the document is too large to reach extensions. */
export function activeFile(): vscode.Uri | undefined {
  const input = vscode.window.tabGroups.activeTabGroup.activeTab?.input;
  return input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom
    ? input.uri
    : undefined;
}

export async function pickFiles(
  title: string,
  near?: vscode.Uri,
  many = false,
): Promise<vscode.Uri[] | undefined> {
  const filters = { 'Data files': DATA_EXTENSIONS, 'All files': ['*'] };
  return vscode.window.showOpenDialog({
    title,
    defaultUri: near && vscode.Uri.joinPath(near, '..'),
    canSelectMany: many,
    filters,
  });
}
