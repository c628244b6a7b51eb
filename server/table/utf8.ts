export const NEWLINE = 10;
export const RETURN = 13;
export const LAST_ASCII = 127;

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();
export const utf8Text = (bytes: Uint8Array): string => decoder.decode(bytes);
export const utf8Bytes = (text: string): Uint8Array => encoder.encode(text);

/** Decoding one cell alone takes as long as this many bytes of a whole text. */
const BYTES_PER_DECODING = 400;
/** V8 makes no string of 512 MB. */
const MOST_DECODED_BYTES = 2 ** 28;

/** Gives the text between two offsets, which will be asked for `count` times. */
export function slicerOf(bytes: Uint8Array, count: number): (start: number, end: number) => string {
  const text = bytes.length < Math.min(count * BYTES_PER_DECODING, MOST_DECODED_BYTES) ? utf8Text(bytes) : '';
  // Outside ASCII, offsets in bytes are not offsets in the text.
  return text.length === bytes.length
    ? (start, end) => text.slice(start, end)
    : (start, end) => utf8Text(bytes.subarray(start, end));
}
