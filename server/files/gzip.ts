import { gunzipSync } from 'node:zlib';
import { type Bytes, bytesInMemory, sliceOf } from '../table/formats/binary/bytes';
import { checkUnpackedSize, UNPACKED_BYTES } from '../table/formats/binary/limits';

/** Larger pieces than zlib's own make for fewer calls. */
const PIECE = 2 ** 20;

/** The content, under the name without ".gz", since that ending tells the formats of text apart. */
export function gunzipped(bytes: Bytes): Bytes {
  const { name } = bytes;
  checkUnpackedSize(name, bytes.size, 'whole');
  try {
    const content = gunzipSync(sliceOf(bytes), { maxOutputLength: UNPACKED_BYTES.whole, chunkSize: PIECE });
    return bytesInMemory(name.replace(/\.gz$/i, ''), content);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ERR_BUFFER_TOO_LARGE')
      checkUnpackedSize(name, Infinity, 'whole');
    throw error;
  }
}
