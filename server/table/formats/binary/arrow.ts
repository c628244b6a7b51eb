import {
  compressionRegistry,
  CompressionType,
  type Data,
  DataType,
  DateUnit,
  Precision,
  type Table,
  tableFromIPC,
  util,
  Vector,
} from 'apache-arrow';
import { sum } from 'd3-array';
import { MILLISECONDS } from '../../cells/dates';
import { checkCells, checkColumns } from '../../limits';
import type { Cell } from '../../source';
import { slicerOf } from '../../utf8';
import type { RawColumn, RawTable } from '../raw';
import { type Bytes, sliceOf } from './bytes';
import { checkTextSize, checkUnpackedSize } from './limits';
import { fromLz4 } from './lz4';
import {
  emptyColumn,
  fillColumn,
  leftOutNotes,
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

function textsOf({ values, valueOffsets, length }: Data): string[] {
  const slice = slicerOf(values, length);
  const texts = new Array<string>(length);
  for (let row = 0; row < length; row++)
    texts[row] = slice(Number(valueOffsets[row]), Number(valueOffsets[row + 1]));
  return texts;
}

function lookedUp(keys: Data, kind: StoredType['kind']): unknown[] {
  const entries = keys.dictionary!.data.flatMap((batch) =>
    Array.from(valuesOf(batch, kind), (value, row) => (batch.getValid(row) ? value : null)),
  );
  const values = new Array<unknown>(keys.length);
  for (let row = 0; row < values.length; row++) values[row] = entries[Number(keys.values[row])];
  return values;
}

/** One batch's values, with whatever lies under a null. Those of a fixed width are taken as they are stored. */
function valuesOf(data: Data, kind: StoredType['kind']): ArrayLike<unknown> {
  const { type, length } = data;
  if (DataType.isDictionary(type)) return lookedUp(data, kind);
  if (DataType.isUtf8(type) || DataType.isLargeUtf8(type)) return textsOf(data);
  if (DataType.isDecimal(type))
    return Array.from(new Vector([data]), (value) => value && util.bigNumToNumber(value, type.scale));
  const decoded =
    kind === 'text' ||
    kind === 'booleans' ||
    DataType.isNull(type) ||
    (DataType.isFloat(type) && type.precision === Precision.HALF);
  return decoded ? Array.from(new Vector([data])) : data.values.subarray(0, length);
}

function columnOf(name: string, type: StoredType, { data, length }: Vector): RawColumn {
  const column = emptyColumn(name, type, length);
  const values = column.values as Cell[];
  const missing = column.kind === 'cells' ? undefined : NaN;
  let start = 0;
  for (const batch of data) {
    fillColumn(column, type, valuesOf(batch, type.kind), start);
    if (batch.nullCount)
      for (let row = 0; row < batch.length; row++) if (!batch.getValid(row)) values[start + row] = missing;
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
  const texts = typed
    .filter(({ type }) => type?.kind === 'text')
    .map(({ place }) => table.getChildAt(place)!);
  checkTextSize(
    bytes.name,
    sum(texts, ({ byteLength }) => byteLength),
    table.numRows * texts.length,
  );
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
