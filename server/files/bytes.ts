import { readSync } from 'node:fs';
import type { TextDecoder } from 'node:util';

/** Small enough for a chunk's cells to die young, which costs the collector nothing. */
const CHUNK = 2 ** 14;
const READ = 16 * CHUNK;

/** The text of a file's bytes up to `end`. The decoder is not flushed: a running job may have written half a character. */
export function* textOf(
  descriptor: number,
  end: number,
  decoder: TextDecoder,
  reached: (offset: number) => void,
): Generator<string> {
  const buffer = Buffer.allocUnsafe(READ);
  for (let at = 0, count = 1; at < end && count > 0; at += count) {
    reached(at);
    count = readSync(descriptor, buffer, 0, Math.min(READ, end - at), at);
    for (let from = 0; from < count; from += CHUNK) {
      const bytes = buffer.subarray(from, Math.min(count, from + CHUNK));
      // Node decodes far faster when it need not carry half a character over.
      yield decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' || bytes.at(-1)! > 127 });
    }
  }
}
