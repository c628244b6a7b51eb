import { statSync } from 'node:fs';
import { basename } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '../user-error';
import { explained } from './file-source';

/** Writes the whole file or nothing, and never over a data file, under whatever name or link. */
export function writeExport(target: string, content: string | Uint8Array, dataFiles: string[]): void {
  try {
    const identity = (path: string): string | undefined => {
      const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
      return stats && `${stats.dev}:${stats.ino}`;
    };
    const existing = identity(target);
    if (existing && dataFiles.some((path) => identity(path) === existing)) {
      throw new UserError(
        `${basename(target)} is the data file, which is never written to. Choose another name.`,
      );
    }
    if (existing && !statSync(target).isFile())
      throw new UserError(`Cannot write ${target}: it is not a regular file.`);
    writeFileAtomic.sync(target, typeof content === 'string' ? content : Buffer.from(content));
  } catch (error) {
    throw explained(error, `Cannot write ${target}`);
  }
}
