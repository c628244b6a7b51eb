import * as vscode from 'vscode';

/** A change is reported once the files have been quiet for a moment, or have not been for a while. */
const DEBOUNCE = { quiet: 400, longest: 2000 };

/** Calls `changed` when a file is edited, saved, appended to, replaced or deleted. */
export function watchFiles(uris: vscode.Uri[], changed: () => void): vscode.Disposable {
  const watched = new Set(uris.map(String));
  let [timer, since]: [NodeJS.Timeout | undefined, number] = [undefined, 0];
  const touch = (uri: vscode.Uri): void => {
    if (!watched.has(uri.toString())) return;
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
  // The folder is watched, because a file's own name may hold the characters of a pattern.
  const folders = new Set(
    uris.filter(({ scheme }) => scheme === 'file').map((uri) => vscode.Uri.joinPath(uri, '..').toString()),
  );
  const watchers = [...folders].flatMap((folder) => {
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.parse(folder), '*'),
    );
    return [watcher, watcher.onDidChange(touch), watcher.onDidCreate(touch), watcher.onDidDelete(touch)];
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
