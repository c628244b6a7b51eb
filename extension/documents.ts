import * as vscode from 'vscode';
import { DATA_EXTENSIONS, DATA_FILE_NAME } from '../server/contract/data-files';

export const nameOf = (uri: vscode.Uri): string => uri.path.slice(uri.path.lastIndexOf('/') + 1);

/** A notification would read [a](b) in a name as a link. */
export const unlinked = (text: string): string => text.replaceAll('](', '] (');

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

export function activeDataFile(): vscode.Uri | undefined {
  const uri = activeFile();
  return uri && (uri.scheme === 'untitled' || DATA_FILE_NAME.test(nameOf(uri))) ? uri : undefined;
}

/**
 * Where a right-click left the cursor in this file. The very start is where the cursor rests, and a line's end is
 * where a click on the empty space beside it lands, so neither points at a cell.
 */
export function clickedCell(uri: vscode.Uri): vscode.Position | undefined {
  const editor = vscode.window.activeTextEditor;
  if (editor?.document.uri.toString() !== uri.toString() || !editor.selection.isSingleLine) return undefined;
  const { start } = editor.selection;
  const atRest = start.line === 0 && start.character === 0;
  return atRest || start.character === editor.document.lineAt(start.line).text.length ? undefined : start;
}

export async function pickFiles(
  title: string,
  near?: vscode.Uri,
  many = false,
): Promise<vscode.Uri[] | undefined> {
  const filters = { 'Data files': DATA_EXTENSIONS, 'All files': ['*'] };
  return vscode.window.showOpenDialog({
    title,
    defaultUri: near?.scheme === 'untitled' ? undefined : near && vscode.Uri.joinPath(near, '..'),
    canSelectMany: many,
    filters,
  });
}
