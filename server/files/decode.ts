import { isUtf8 } from 'node:buffer';
import { TextDecoder } from 'node:util';
import { UserError } from '../contract/user-error';
import type { Bytes } from '../table/formats/binary/bytes';
import type { TextSource } from '../table/source';
import { LAST_ASCII } from '../table/utf8';

/** Large enough to spread the cost of a call, and small enough to stay in the processor's cache. */
const BLOCK_BYTES = 2 ** 18;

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

/** The bytes as UTF-8, streamed. The decoder is not flushed: a running job may have written half a character. */
export function decoded({ name, size, open }: Bytes, encoding = 'utf-8'): TextSource {
  function* blocks(): Generator<Uint8Array> {
    const decoder = decoderFor(encoding);
    const buffer = Buffer.allocUnsafe(Math.min(size, BLOCK_BYTES));
    const { read, close } = open();
    try {
      let carried = false;
      for (let offset = 0; offset < size; offset += BLOCK_BYTES) {
        const block = buffer.subarray(0, size - offset);
        read(block, offset);
        // The decoder is needed for a byte order mark, and for a character that two blocks share.
        const ready: boolean =
          decoder.encoding === 'utf-8' && !carried && block[0] <= LAST_ASCII && isUtf8(block);
        carried = !ready && block.at(-1)! > LAST_ASCII;
        yield ready ? block : Buffer.from(decoder.decode(block, { stream: true }));
      }
    } catch (error) {
      const invalid = (error as NodeJS.ErrnoException).code === 'ERR_ENCODING_INVALID_ENCODED_DATA';
      throw invalid ? undecodable(name, decoder.encoding) : error;
    } finally {
      close();
    }
  }
  return { name, size, blocks };
}
