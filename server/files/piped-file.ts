import { createReadStream, statSync } from 'node:fs';
import { basename } from 'node:path';
import { type Bytes, bytesInMemory } from '../table/formats/binary/bytes';
import { checkUnpackedSize } from '../table/formats/binary/limits';
import { diskFile } from './disk-file';
import { explained } from './file-errors';

export const STANDARD_INPUT = '-';

/** A table is read more than once, so all that comes through is kept in memory. */
async function drained(name: string, stream: AsyncIterable<Buffer>): Promise<Bytes> {
  const pieces: Buffer[] = [];
  let size = 0;
  for await (const piece of stream) {
    size += piece.length;
    checkUnpackedSize(name, size, 'whole');
    pieces.push(piece);
  }
  return bytesInMemory(name, Buffer.concat(pieces));
}

/** What a command line's argument names: a file, a pipe, or standard input. */
export async function fileOrPipe(path: string): Promise<Bytes> {
  try {
    if (path === STANDARD_INPUT || path === '/dev/stdin')
      return await drained('standard input', process.stdin);
    return statSync(path).isFIFO() ? await drained(basename(path), createReadStream(path)) : diskFile(path);
  } catch (error) {
    throw explained(error, `Cannot read ${basename(path)}`);
  }
}
