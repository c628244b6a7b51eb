import { TextDecoder } from 'node:util';
import { UserError } from '../contract/user-error';
import type { Bytes } from '../table/formats/binary/bytes';
import type { TextSource } from '../table/source';

/** Small enough for a chunk's cells to die young, which costs the collector nothing. */
const CHUNK = 2 ** 14;
const READ = 16 * CHUNK;

function decoderFor(encoding: string): TextDecoder {
  try {
    return new TextDecoder(encoding, { fatal: true });
  } catch {
    throw new UserError(`The encoding "${encoding}" is not known. Try utf-8, utf-16le or windows-1252.`, {
      options: ['encoding'],
    });
  }
}

function undecodable(name: string, encoding: string): UserError {
  const choices = ['windows-1252', 'utf-16le', 'utf-8']
    .filter((other) => other !== encoding)
    .map((other) => ({ label: `Read as ${other}`, options: { encoding: other } }));
  return new UserError(
    `${name} is not ${encoding.toUpperCase()} text: it is binary, or saved in another encoding. Set the encoding.`,
    { choices, options: ['encoding'] },
  );
}

/** The bytes as text, streamed. The decoder is not flushed: a running job may have written half a character. */
export function decoded({ name, size, open }: Bytes, encoding = 'utf-8'): TextSource {
  function* chunks(): Generator<string> {
    const decoder = decoderFor(encoding);
    const buffer = Buffer.allocUnsafe(Math.min(size, READ));
    const { read, close } = open();
    try {
      for (let offset = 0; offset < size; offset += READ) {
        const filled = buffer.subarray(0, size - offset);
        read(filled, offset);
        for (let from = 0; from < filled.length; from += CHUNK) {
          const bytes = filled.subarray(from, from + CHUNK);
          // Node decodes far faster when it need not carry half a character over.
          yield decoder.decode(bytes, { stream: decoder.encoding !== 'utf-8' || bytes.at(-1)! > 127 });
        }
      }
    } catch (error) {
      const invalid = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
      throw invalid ? undecodable(name, decoder.encoding) : error;
    } finally {
      close();
    }
  }
  return { name, size, chunks };
}
