import { UserError } from '../../../contract/user-error';

const MEGABYTE = 2 ** 20;

export const UNPACKED_BYTES = {
  /** What must be in memory all at once: gzip, a pipe, Arrow and NumPy. */
  whole: 1024 * MEGABYTE,
  /** The columns that are read of a Parquet file. */
  columnar: 4096 * MEGABYTE,
  /** A sheet's XML becomes one string, and each cell an object. */
  workbook: 256 * MEGABYTE,
};

export function checkUnpackedSize(name: string, size: number, kind: keyof typeof UNPACKED_BYTES): void {
  if (size <= UNPACKED_BYTES[kind]) return;
  const megabytes = UNPACKED_BYTES[kind] / MEGABYTE;
  const limit = megabytes < 1024 ? `${megabytes} MB` : `${megabytes / 1024} GB`;
  throw new UserError(`${name} is too large: in this format the limit is ${limit}, unpacked.`);
}
