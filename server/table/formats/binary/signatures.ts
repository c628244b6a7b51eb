import { UserError } from '../../../contract/user-error';
import { type Bytes, type OpenFormat, sliceOf } from './bytes';
import { checkUnpackedSize } from './limits';

export interface BinaryFormat {
  /** As in "a damaged Parquet file". */
  label: string;
  /** Each format's library is loaded when a file needs it. */
  open: OpenFormat;
}

const openZip: OpenFormat = async (bytes, table) => {
  checkUnpackedSize(bytes.name, bytes.size, 'whole');
  const names = (await import('./zip')).zipEntries(sliceOf(bytes)).map(({ name }) => name);
  if (names.includes('xl/workbook.xml')) return (await import('./xlsx')).open(bytes, table);
  if (names.some((name) => name.endsWith('.npy'))) return (await import('./numpy')).openArchive(bytes, table);
  const workbook = names.includes('content.xml') || names.includes('xl/workbook.bin');
  throw new UserError(
    workbook
      ? `${bytes.name} is an OpenDocument file or a binary Excel workbook. Save it as .xlsx or CSV.`
      : `${bytes.name} is a ZIP archive, and neither a workbook nor NumPy's. Unpack it first.`,
  );
};

/* eslint-disable no-control-regex -- signatures are bytes */
// A signature that could start a line of column names is taken with the byte after it.
const READ: [RegExp, BinaryFormat][] = [
  [/^PAR1[^\t-\r -~]/, { label: 'Parquet', open: async (bytes) => (await import('./parquet')).open(bytes) }],
  [/^(?:ARROW1\0|\xff{4})/, { label: 'Arrow', open: async (bytes) => (await import('./arrow')).open(bytes) }],
  [
    /^\x93NUMPY/,
    { label: 'NumPy', open: async (bytes, table) => (await import('./numpy')).openArray(bytes, table) },
  ],
  [/^PK\x03\x04/, { label: '.xlsx, .npz or ZIP', open: openZip }],
];

const RESAVE = 'Save the table as Parquet or CSV.';
const REFUSED: [RegExp, string][] = [
  [/^PARE.{0,16}[\0-\x08]/s, 'an encrypted Parquet file. Save a copy without encryption.'],
  [
    /^\xd0\xcf\x11\xe0/,
    'an old Excel workbook (.xls), or one encrypted with a password. Save it as plain .xlsx or CSV.',
  ],
  [/^\x80[\x02-\x05]/, `a Python pickle, which is never read, as loading one can run code. ${RESAVE}`],
  [/^\x89HDF\r\n/, `an HDF5 or NetCDF file. ${RESAVE}`],
  [/^CDF[\x01\x02\x05]/, `a NetCDF file. ${RESAVE}`],
  [/^FEA1\0/, 'a Feather file of version 1. Save it as version 2.'],
  [/^MATLAB \d\.\d MAT-file/, `a MATLAB file. ${RESAVE}`],
  [/^(?:RDX\d\n|X\n\0)/, `an R data file. ${RESAVE}`],
  [/^(?:<stata_dta>|\$FL[23]@)/, `a Stata or SPSS file. ${RESAVE}`],
  [/^SQLite format 3\0/, `an SQLite database. ${RESAVE}`],
  [/^Obj\x01/, `an Avro file. ${RESAVE}`],
  [/^%PDF-/, 'a PDF document, not a table.'],
  [
    /^(?:BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|7z\xbc\xaf|.{257}ustar[\0 ])/s,
    'packed with bzip2, xz, Zstandard, 7-Zip or tar. Unpack it first, or use gzip alone.',
  ],
];
const GZIP = /^\x1f\x8b/;
/* eslint-enable no-control-regex */

const SIGNATURE_LENGTH = 264;

const startOf = (bytes: Bytes): string => String.fromCharCode(...sliceOf(bytes, 0, SIGNATURE_LENGTH));

export const isGzipped = (bytes: Bytes): boolean => GZIP.test(startOf(bytes));

/** Null for what may be text. A format that is known but not read is refused by its name. */
export function binaryFormatOf(bytes: Bytes): BinaryFormat | null {
  const start = startOf(bytes);
  const refusal = REFUSED.find(([signature]) => signature.test(start));
  if (refusal) throw new UserError(`${bytes.name} is ${refusal[1]}`);
  return READ.find(([signature]) => signature.test(start))?.[1] ?? null;
}
