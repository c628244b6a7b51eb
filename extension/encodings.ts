import * as vscode from 'vscode';
import { isBinaryFile } from '../server/contract/data-files';
import { withoutLapsed } from '../server/contract/options/definition';
import { type ReadingOptions, readingOptions } from '../server/contract/options/reading';
import { openDocumentAt } from './documents';

const SPECIAL_LABELS: Record<string, string> = {
  shiftjis: 'shift_jis',
  macroman: 'macintosh',
  cp950: 'big5',
  big5hkscs: 'big5-hkscs',
};

/** The editor's name for an encoding as `TextDecoder` knows it. Undefined for UTF-8, and for one that it lacks. */
function labelOf(name: string): string | undefined {
  const label =
    SPECIAL_LABELS[name] ?? name.replace(/^iso8859/, 'iso-8859-').replace(/^(utf|windows|koi8|euc)/, '$1-');
  try {
    return name.startsWith('utf8') ? undefined : new TextDecoder(label).encoding;
  } catch {
    return undefined;
  }
}

/** The editor closes a document that no tab shows, and then forgets how it was encoded. */
const lastSeen = new Map<string, string>();

function encodingOf(uri: vscode.Uri): string | undefined {
  const key = uri.toString();
  const open = openDocumentAt(key)?.encoding;
  if (open) lastSeen.set(key, open);
  return labelOf(
    lastSeen.get(key) ?? vscode.workspace.getConfiguration('files', uri).get('encoding', 'utf8'),
  );
}

/** What the server is told: the choices that have an effect, and the editor's encoding unless one is chosen. */
export function readingFor(uri: vscode.Uri, chosen: ReadingOptions): ReadingOptions {
  const encoding = chosen.encoding ?? (isBinaryFile(uri.path) ? undefined : encodingOf(uri));
  return { ...withoutLapsed(readingOptions, chosen), encoding };
}
