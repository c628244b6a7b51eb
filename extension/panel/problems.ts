import * as vscode from 'vscode';
import type { Note } from '../../server/contract/reports/notes';

/** Puts each note that has a line on that line. */
export function showNotes(
  collection: vscode.DiagnosticCollection,
  uris: vscode.Uri[],
  notes: Note[],
  severity: vscode.DiagnosticSeverity,
): void {
  uris.forEach((uri, index) => {
    const own = notes.filter(({ line, file = 0 }) => line !== undefined && file === index);
    collection.set(
      uri,
      own.map(({ message, line }) => {
        const diagnostic = new vscode.Diagnostic(
          new vscode.Range(line! - 1, 0, line! - 1, 1000),
          message,
          severity,
        );
        return Object.assign(diagnostic, { source: 'MixLens' });
      }),
    );
  });
}

/** Opens the file beside the panel, whose column is given. */
export async function revealLine(
  uri: vscode.Uri,
  line: number,
  panelColumn?: vscode.ViewColumn,
): Promise<void> {
  // The command also opens files that are too large for `showTextDocument`.
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.commands.executeCommand('vscode.open', uri, {
    selection,
    viewColumn: panelColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One,
  } satisfies vscode.TextDocumentShowOptions);
}
