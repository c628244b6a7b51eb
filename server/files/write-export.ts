import { randomUUID } from 'node:crypto';
import { existsSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';

import { UserError } from '../user-error';
import { explained } from './file-source';

/** Writes the whole file or nothing, and never over a data file, under whatever name or link. */
export function writeExport(target: string, content: string | Uint8Array, dataFiles: string[]): void {
  const draft = `${target}.${randomUUID()}.part`;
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
    writeFileSync(draft, content, { flag: 'wx', flush: true });
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw explained(error, `Cannot write ${target}`);
  }
}
