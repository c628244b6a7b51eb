import { ZSTDDecoder } from 'zstddec';

/** Zstandard's own decoder, as WebAssembly. It is four times as fast as those written in JavaScript. */
export async function zstandardDecoder(): Promise<(packed: Uint8Array, length: number) => Uint8Array> {
  const decoder = new ZSTDDecoder();
  await decoder.init();
  return (packed, length) => {
    const unpacked = decoder.decode(packed, length);
    if (unpacked.length !== length) throw new Error('a block does not unpack');
    return unpacked;
  };
}
