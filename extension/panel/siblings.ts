import * as vscode from 'vscode';
import { nameOf } from '../documents';

/** More numbered files than this are rather a series of days or of runs. */
const MOST_CHAINS = 32;
/** A chain's number ends the name: output_1.csv, fit.2.csv, chain3.csv. */
const NUMBERED = /(?<=[._-]|chain)\d{1,2}(?=\.\w+$)/i;

/** Files beside the first whose names differ from its name only in that number. */
export async function siblingChains(uris: vscode.Uri[]): Promise<vscode.Uri[]> {
  const [first] = uris;
  if (first.scheme !== 'file' || !NUMBERED.test(nameOf(first))) return [];
  const folder = vscode.Uri.joinPath(first, '..');
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  const stem = (name: string): string => name.replace(NUMBERED, '#');
  const names = entries
    .map(([name]) => name)
    .filter((name) => stem(name) === stem(nameOf(first)) && !uris.some((uri) => nameOf(uri) === name));
  return names.length < MOST_CHAINS ? names.sort().map((name) => vscode.Uri.joinPath(folder, name)) : [];
}

/** Lets the user untick chains, and tick others that lie beside them. One at least stays. */
export async function pickChains(uris: vscode.Uri[]): Promise<vscode.Uri[]> {
  const items = [...uris, ...(await siblingChains(uris))].map((uri, place) => ({
    uri,
    label: vscode.workspace.asRelativePath(uri),
    picked: place < uris.length,
  }));
  const picked = await vscode.window.showQuickPick(items, { title: 'Chains to pool', canPickMany: true });
  return picked?.length ? items.filter((item) => picked.includes(item)).map(({ uri }) => uri) : uris;
}
