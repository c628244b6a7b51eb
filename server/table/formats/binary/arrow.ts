import {
  compressionRegistry,
  CompressionType,
  type Data,
  DataType,
  DateUnit,
  Precision,
  tableFromIPC,
  type Table,
  util,
  Vector,
} from 'apache-arrow';
import { decompress as fromLz4 } from 'lz4js';
import { checkCells, checkColumns } from '../../limits';
import type { RawColumn, RawTable } from '../raw';
import { type Bytes, sliceOf } from './bytes';
import { checkUnpackedSize } from './limits';
import {
  emptyColumn,
  fillColumn,
  leftOutNotes,
  MILLISECONDS,
  type StoredType,
  withPandasIndexFirst,
} from './stored-column';
import { zstandardDecoder } from './zstandard';

/** In the order of Arrow's `TimeUnit`. */
const UNITS = [
  MILLISECONDS.second,
  MILLISECONDS.millisecond,
  MILLISECONDS.microsecond,
  MILLISECONDS.nanosecond,
];

function typeOf(type: DataType): StoredType | null {
  if (DataType.isDictionary(type)) return typeOf(type.dictionary);
  if (DataType.isTimestamp(type)) return { kind: 'times', unit: UNITS[type.unit] };
  if (DataType.isTime(type)) return { kind: 'clocks', unit: UNITS[type.unit] };
  if (DataType.isDate(type))
    return { kind: 'times', unit: type.unit === DateUnit.DAY ? MILLISECONDS.day : 1 };
  if (DataType.isBool(type)) return { kind: 'booleans' };
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type) || DataType.isUtf8View(type))
    return { kind: 'text' };
  const numeric = [
    DataType.isInt,
    DataType.isFloat,
    DataType.isDecimal,
    DataType.isDuration,
    DataType.isNull,
  ];
  return numeric.some((is) => is(type)) ? { kind: 'numbers' } : null;
}

/** One batch's values. Those of a fixed width are taken as they are stored, whatever lies under a null. */
function valuesOf(data: Data, kind: StoredType['kind']): ArrayLike<unknown> {
  const { type, length } = data;
  if (DataType.isDictionary(type)) {
    const entries = data.dictionary!.data.flatMap((batch) => Array.from(withNulls(batch, kind)));
    return Array.from(data.values.subarray(0, length), (key) => entries[Number(key)]);
  }
  if (DataType.isDecimal(type))
    return Array.from(new Vector([data]), (value) => value && util.bigNumToNumber(value, type.scale));
  const decoded =
    kind === 'text' ||
    kind === 'booleans' ||
    DataType.isNull(type) ||
    (DataType.isFloat(type) && type.precision === Precision.HALF);
  return decoded ? Array.from(new Vector([data])) : data.values.subarray(0, length);
}

function withNulls(data: Data, kind: StoredType['kind']): ArrayLike<unknown> {
  const values = valuesOf(data, kind);
  return data.nullCount ? Array.from(values, (value, row) => (data.getValid(row) ? value : null)) : values;
}

function columnOf(name: string, type: StoredType, { data, length }: Vector): RawColumn {
  const column = emptyColumn(name, type, length);
  let start = 0;
  for (const batch of data) {
    fillColumn(column, type, withNulls(batch, type.kind), start);
    start += batch.length;
  }
  return column;
}

async function decode(bytes: Bytes): Promise<Table> {
  checkUnpackedSize(bytes.name, bytes.size, 'whole');
  const fromZstandard = await zstandardDecoder();
  let unpacked = 0;
  /** Each compressed buffer follows its unpacked length, as a 64-bit integer. */
  const lengthOf = ({ buffer, byteOffset }: Uint8Array): number => {
    const length = Number(new DataView(buffer).getBigInt64(byteOffset - 8, true));
    unpacked += length;
    checkUnpackedSize(bytes.name, unpacked, 'whole');
    return length;
  };
  compressionRegistry.set(CompressionType.LZ4_FRAME, {
    decode: (packed) => fromLz4(packed, lengthOf(packed)),
  });
  compressionRegistry.set(CompressionType.ZSTD, {
    decode: (packed) => fromZstandard(packed, lengthOf(packed)),
  });
  return tableFromIPC(sliceOf(bytes));
}

/** Arrow's file and stream formats. Feather is the first of them. */
export async function open(bytes: Bytes): Promise<RawTable> {
  const table = await decode(bytes);
  const { fields, metadata } = table.schema;
  checkColumns(fields.length);
  checkCells(table.numRows, fields.length);
  const typed = fields.map(({ name, type }, place) => ({ name, type: typeOf(type), place }));
  return {
    name: bytes.name,
    origin: { format: 'Arrow' },
    rows: table.numRows,
    columns: withPandasIndexFirst(typed, metadata.get('pandas')).flatMap(({ title, type, place }) =>
      type ? [columnOf(title, type, table.getChildAt(place)!)] : [],
    ),
    notes: leftOutNotes(typed.filter(({ type }) => !type).map(({ name }) => name)),
  };
}
