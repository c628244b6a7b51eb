import * as vscode from 'vscode';
import { isBinaryFile } from '../../server/contract/data-files';
import type { JobState } from '../../server/contract/protocol';
import type { Note } from '../../server/contract/reports/notes';
import { nameOf, unlinked } from '../documents';

function diagnosticOf({ message, line }: Note, severity: vscode.DiagnosticSeverity): vscode.Diagnostic {
  const range = new vscode.Range(line! - 1, 0, line! - 1, 1000);
  return Object.assign(new vscode.Diagnostic(range, message, severity), { source: 'MixLens' });
}

/** One panel's entries under Problems: each reading note that has a line, on that line. */
export class Problems {
  private marked: vscode.Uri[] = [];

  constructor(private readonly collection: vscode.DiagnosticCollection) {}

  get none(): boolean {
    return this.marked.length === 0;
  }

  show(uris: vscode.Uri[], { result, problem }: JobState<'inspect'>): void {
    this.dispose();
    const notes = problem ? [problem] : result!.notes;
    const severity = vscode.DiagnosticSeverity[problem ? 'Error' : 'Information'];
    uris.forEach((uri, index) => {
      const own = notes.filter(({ line, file = 0 }) => line !== undefined && file === index);
      if (own.length === 0 || isBinaryFile(uri.path)) return;
      this.collection.set(
        uri,
        own.map((note) => diagnosticOf(note, severity)),
      );
      this.marked.push(uri);
    });
  }

  dispose(): void {
    for (const uri of this.marked.splice(0)) this.collection.delete(uri);
  }
}

/** Opens the file beside the panel, whose column is given. */
export async function revealLine(
  uri: vscode.Uri,
  line: number,
  panelColumn?: vscode.ViewColumn,
): Promise<void> {
  if (isBinaryFile(uri.path))
    return void vscode.window.showInformationMessage(
      unlinked(`The editor cannot show the lines of ${nameOf(uri)}, as it is binary.`),
    );
  // The command also opens files that are too large for `showTextDocument`.
  const selection = new vscode.Range(line - 1, 0, line - 1, 0);
  await vscode.commands.executeCommand('vscode.open', uri, {
    selection,
    viewColumn: panelColumn === vscode.ViewColumn.One ? vscode.ViewColumn.Two : vscode.ViewColumn.One,
  } satisfies vscode.TextDocumentShowOptions);
}
