import { unwatchFile, watchFile } from 'node:fs';
import * as vscode from 'vscode';

/** In milliseconds. A change is reported once the files have been quiet for a moment, or have not been for a while. */
const DEBOUNCE = { quiet: 400, longest: 2000 };
const POLL_EVERY = 300;

/** When a file is edited, saved, appended to, replaced or deleted, calls `touched` at once and `changed` a little later. */
export function watchFiles(uris: vscode.Uri[], touched: () => void, changed: () => void): vscode.Disposable {
  const watched = new Set(uris.map(String));
  let timer: NodeJS.Timeout | undefined;
  let since = 0;
  const touch = (uri: vscode.Uri): void => {
    if (!watched.has(uri.toString())) return;
    touched();
    if (timer === undefined) since = Date.now();
    clearTimeout(timer);
    timer = setTimeout(
      () => {
        timer = undefined;
        changed();
      },
      Math.min(DEBOUNCE.quiet, since + DEBOUNCE.longest - Date.now()),
    );
  };
  // Polling sees what the editor's watcher does not: excluded folders, and a job writing over a network drive.
  const watchers = uris
    .filter(({ scheme }) => scheme === 'file')
    .map((uri) => {
      const listener = (): void => touch(uri);
      watchFile(uri.fsPath, { interval: POLL_EVERY, persistent: false }, listener);
      return { dispose: () => unwatchFile(uri.fsPath, listener) };
    });
  return vscode.Disposable.from(
    ...watchers,
    vscode.workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => contentChanges.length > 0 && touch(document.uri),
    ),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => touch(uri)),
    { dispose: () => clearTimeout(timer) },
  );
}
