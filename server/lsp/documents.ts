import { basename } from 'node:path';
import { URI } from 'vscode-uri';
import type { AnalysisContext } from '../analysis/context';
import type { ReadingOptions } from '../contract/options/reading';
import { UserError } from '../contract/user-error';
import { diskFile } from '../files/disk-file';
import { openSources } from '../files/open-sources';
import type { Bytes } from '../table/formats/binary/bytes';
import type { TableSource } from '../table/read';
import { type TextSource, textSource } from '../table/source';

/** A file on disk, or the text of its unsaved buffer. */
export interface Document {
  uri: string;
  text?: string;
}

export const pathOf = (uri: string): string => URI.parse(uri).fsPath;

function contentOf({ uri, text }: Document): Bytes | TextSource {
  const name = basename(pathOf(uri));
  if (text !== undefined) return textSource(name, text);
  if (URI.parse(uri).scheme === 'file') return diskFile(pathOf(uri));
  throw new UserError(`${name} is no longer open in the editor, and is not a file on disk.`);
}

export function openDocuments(
  documents: Document[],
  reading: ReadingOptions,
  { progress }: Pick<AnalysisContext, 'progress'>,
): Promise<TableSource[]> {
  return openSources(documents.map(contentOf), reading, (name, share) => progress(`Reading ${name}`, share));
}
