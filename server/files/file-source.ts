import { closeSync, fstatSync, openSync, readSync, type Stats, statSync } from 'node:fs';
import { basename } from 'node:path';
import { TextDecoder } from 'node:util';
import type { ReadingOptions } from '../contract/options/reading';
import type { TextSource } from '../table/source';
import { UserError } from '../contract/user-error';
import { textOf } from './bytes';
import { explained } from './file-errors';

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UserError(`The encoding "${encoding}" is not known. Try utf-8, utf-16le or windows-1252.`);
  }
}

function undecodable(name: string, encoding: string): UserError {
  const choices = ['windows-1252', 'utf-16le', 'utf-8']
    .filter((other) => other !== encoding)
    .map((other) => ({ label: `Read as ${other}`, options: { encoding: other } }));
  return new UserError(
    `${name} is not ${encoding.toUpperCase()} text: it is binary, or saved in another encoding. ` +
      'Set the encoding.',
    { choices, options: ['encoding'] },
  );
}

/** A file that only grew, as a running job's log does, is still good up to its old size. */
function rewritten(before: Stats, now: Stats): boolean {
  return (
    now.ino !== before.ino ||
    now.size < before.size ||
    (now.size === before.size && now.mtimeMs !== before.mtimeMs)
  );
}

/** The file as it is now, streamed. `progress` gets the share read, and may throw to cancel. */
export function fileSource(
  path: string,
  options: ReadingOptions = {},
  progress: (fraction: number) => void = () => {},
): TextSource {
  const name = basename(path);
  const failure = `Cannot read ${name}`;
  let stats: Stats;
  try {
    stats = statSync(path);
  } catch (error) {
    throw explained(error, failure);
  }
  if (!stats.isFile())
    throw new UserError(`${failure}: it is ${stats.isDirectory() ? 'a folder' : 'not a regular file'}.`);

  // The first bytes tell a file that grew from one that was written anew.
  let opening: Buffer | undefined;
  const checkUnchanged = (descriptor: number): void => {
    const start = Buffer.alloc(Math.min(stats.size, 4096));
    readSync(descriptor, start, 0, start.length, 0);
    opening ??= start;
    if (rewritten(stats, fstatSync(descriptor)) || !start.equals(opening)) {
      throw new UserError(`${name} changed while it was being read. Try again.`);
    }
  };

  function* chunks(): Generator<string> {
    const { size } = stats;
    const decoder = decoderFor(options.encoding ?? 'utf-8');
    const reached = (offset: number): void => progress(offset / size);
    let descriptor: number | undefined;
    try {
      descriptor = openSync(path, 'r');
      checkUnchanged(descriptor);
      yield* textOf(descriptor, size, decoder, reached);
      checkUnchanged(descriptor);
    } catch (error) {
      const invalid = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
      throw invalid ? undecodable(name, decoder.encoding) : explained(error, failure);
    } finally {
      if (descriptor !== undefined) closeSync(descriptor);
    }
  }
  return { name, size: stats.size, chunks };
}
