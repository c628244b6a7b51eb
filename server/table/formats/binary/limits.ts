import { UserError } from '../../../contract/user-error';

const MEGABYTE = 2 ** 20;

export const UNPACKED_BYTES = {
  /** What must be in memory all at once: gzip, a pipe, Arrow, NumPy, and the text of Parquet. */
  whole: 1024 * MEGABYTE,
  /** A sheet's XML becomes one string, and each cell an object. */
  workbook: 256 * MEGABYTE,
};

export function checkUnpackedSize(name: string, size: number, kind: keyof typeof UNPACKED_BYTES): void {
  if (size <= UNPACKED_BYTES[kind]) return;
  const megabytes = UNPACKED_BYTES[kind] / MEGABYTE;
  const limit = megabytes < 1024 ? `${megabytes} MB` : `${megabytes / 1024} GB`;
  throw new UserError(`${name} is too large: in this format the limit is ${limit}, unpacked.`);
}

/** Each cell of text becomes a string and a pointer on the heap, which is small beside the room for numbers. */
const BYTES_A_TEXT_CELL = 8;

export function checkTextSize(name: string, bytes: number, cells: number): void {
  if (bytes + BYTES_A_TEXT_CELL * cells <= UNPACKED_BYTES.whole) return;
  throw new UserError(
    `${name} holds too much text: the limit is 1 GB, unpacked. Save it without its long columns of text.`,
  );
}
