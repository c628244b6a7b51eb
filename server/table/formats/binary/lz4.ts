import { decompressBlock } from 'lz4js';

const MAGIC = 0x184d2204;
/** Bits of a frame's first descriptor byte. */
const HAS = { blockChecksums: 0x10, contentSize: 0x08 };
/** The magic number, two descriptor bytes and their checksum. */
const HEADER_BYTES = 7;
const STORED_AS_IT_IS = 2 ** 31;

/** Unpacks one LZ4 frame. The library's own walk over a frame misplaces block checksums, which polars writes. */
export function fromLz4(packed: Uint8Array, length: number): Uint8Array {
  const view = new DataView(packed.buffer, packed.byteOffset, packed.length);
  if (view.getUint32(0, true) !== MAGIC) throw new Error('a block is not LZ4');
  const flags = packed[4];
  const unpacked = new Uint8Array(length);
  let filled = 0;
  let at = HEADER_BYTES + (flags & HAS.contentSize ? 8 : 0);
  for (let word = view.getUint32(at, true); word > 0; word = view.getUint32(at, true)) {
    const block = packed.subarray(at + 4, at + 4 + (word % STORED_AS_IT_IS));
    if (word >= STORED_AS_IT_IS) {
      unpacked.set(block, filled);
      filled += block.length;
    } else filled = decompressBlock(block, unpacked, 0, block.length, filled);
    at += 4 + block.length + (flags & HAS.blockChecksums ? 4 : 0);
  }
  if (filled !== length) throw new Error('a block does not unpack');
  return unpacked;
}
