import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { basename } from 'node:path';
import { UserError } from '../contract/user-error';
import type { ByteReader, Bytes } from '../table/formats/binary/bytes';
import { explained } from './file-errors';

/** The first bytes tell a file that grew from one that was written anew. */
const OPENING_BYTES = 4096;
/** The most that the system reads in one call. */
const LONGEST_READ = 2 ** 30;

/** A file that only grew, as a running job's log does, is still good up to its old size. */
function rewritten(before: Stats, now: Stats): boolean {
  return (
    now.ino !== before.ino ||
    now.size < before.size ||
    (now.size === before.size && now.mtimeMs !== before.mtimeMs)
  );
}

/** The file as it is now. Reading it after it has been written anew is an error. */
export function diskFile(path: string): Bytes {
  const name = basename(path);
  const attempt = <T>(work: () => T): T => {
    try {
      return work();
    } catch (error) {
      throw explained(error, `Cannot read ${name}`);
    }
  };
  const stats = attempt(() => statSync(path));
  if (!stats.isFile())
    throw new UserError(
      `Cannot read ${name}: it is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}.`,
    );

  let opening: Buffer | undefined;
  const checkUnchanged = (descriptor: number): void => {
    const start = Buffer.alloc(Math.min(stats.size, OPENING_BYTES));
    readSync(descriptor, start, 0, start.length, 0);
    opening ??= start;
    if (rewritten(stats, fstatSync(descriptor)) || !start.equals(opening))
      throw new UserError(`${name} changed while it was being read. Try again.`);
  };
  const open = (): ByteReader => {
    const descriptor = attempt(() => openSync(path, 'r'));
    const read: ByteReader['read'] = (into, offset) => {
      for (let filled = 0, count = 1; filled < into.length && count > 0; filled += count)
        count = readSync(
          descriptor,
          into,
          filled,
          Math.min(LONGEST_READ, into.length - filled),
          offset + filled,
        );
      checkUnchanged(descriptor);
    };
    return { read: (into, offset) => attempt(() => read(into, offset)), close: () => closeSync(descriptor) };
  };
  return { name, size: stats.size, open };
}
