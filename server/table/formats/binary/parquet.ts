import {
  type ColumnMetaData,
  type Compressors,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from 'hyparquet';
import { MILLISECONDS } from '../../cells/dates';
import { checkCells, checkColumns } from '../../limits';
import { SAMPLE_ROWS } from '../../source';
import type { RawColumn, RawTable } from '../raw';
import { type Bytes, type LazyTable, sliceOf } from './bytes';
import { checkTextSize } from './limits';
import {
  emptyColumn,
  fillColumn,
  leftOutNotes,
  type StoredType,
  withPandasIndexFirst,
} from './stored-column';

interface Field {
  name: string;
  title: string;
  type: StoredType;
}

const UNITS: Record<string, number> = {
  MILLIS: MILLISECONDS.millisecond,
  MICROS: MILLISECONDS.microsecond,
  NANOS: MILLISECONDS.nanosecond,
};

/** Older writers give only the converted type, such as TIMESTAMP_MILLIS. */
function temporalType({
  logical_type: logical,
  converted_type: converted = 'UTF8',
}: SchemaElement): StoredType | null {
  const [name, unit] = logical && 'unit' in logical ? [logical.type, logical.unit] : converted.split('_');
  if (name === 'DATE' || logical?.type === 'DATE') return { kind: 'times', unit: MILLISECONDS.day };
  if (name === 'TIMESTAMP') return { kind: 'times', unit: UNITS[unit] };
  return name === 'TIME' ? { kind: 'clocks', unit: UNITS[unit] } : null;
}

function typeOf({ element, children }: SchemaTree): StoredType | null {
  const { type, repetition_type: repetition } = element;
  const meaning = element.logical_type?.type ?? element.converted_type;
  if (children.length > 0 || repetition === 'REPEATED') return null;
  if (type === 'BOOLEAN') return { kind: 'booleans' };
  // The library makes a Date of each.
  if (type === 'INT96') return { kind: 'times' };
  if (!type?.endsWith('BYTE_ARRAY') || meaning === 'DECIMAL' || meaning === 'FLOAT16')
    return temporalType(element) ?? { kind: 'numbers' };
  const isText = meaning ? ['STRING', 'UTF8', 'ENUM', 'UUID'].includes(meaning) : type === 'BYTE_ARRAY';
  return isText ? { kind: 'text' } : null;
}

/** Times then come as the integers that are stored, and not as a Date a row. */
function withPlainTimes(metadata: FileMetaData): FileMetaData {
  const schema = metadata.schema.map((element) =>
    temporalType(element) ? { ...element, logical_type: undefined, converted_type: undefined } : element,
  );
  return { ...metadata, schema };
}

const chunksOf = ({ row_groups: groups }: FileMetaData): ColumnMetaData[] =>
  groups.flatMap(({ columns }) => columns.flatMap(({ meta_data: chunk }) => chunk ?? []));

function unpackedSize(metadata: FileMetaData, fields: Field[]): number {
  const names = new Set(fields.map(({ name }) => name));
  return chunksOf(metadata)
    .filter(({ path_in_schema: [name] }) => names.has(name))
    .reduce((sum, chunk) => sum + Number(chunk.total_uncompressed_size), 0);
}

/** Each library takes a WebAssembly memory, so only those that the file calls for are loaded. */
async function compressorsFor(metadata: FileMetaData): Promise<Compressors> {
  const codecs = new Set(chunksOf(metadata).map(({ codec }) => codec));
  const others = [...codecs].some((codec) => codec !== 'ZSTD' && codec !== 'UNCOMPRESSED');
  return {
    ...(others && (await import('hyparquet-compressors')).compressors),
    ...(codecs.has('ZSTD') && { ZSTD: await (await import('./zstandard')).zstandardDecoder() }),
  };
}

export async function open(bytes: Bytes): Promise<LazyTable> {
  const file = {
    byteLength: bytes.size,
    slice: (start: number, end?: number) => sliceOf(bytes, start, end).buffer,
  };
  const stored = await parquetMetadataAsync(file);
  const all = parquetSchema(stored).children.map((tree) => ({ name: tree.element.name, type: typeOf(tree) }));
  const pandas = stored.key_value_metadata?.find(({ key }) => key === 'pandas')?.value;
  const fields = withPandasIndexFirst(all, pandas).filter((field): field is Field => field.type !== null);
  const rows = stored.row_groups.reduce((sum, group) => sum + Number(group.num_rows), 0);
  const metadata = withPlainTimes(stored);
  checkColumns(fields.length);
  const compressors = await compressorsFor(metadata);

  /** One row group at a time, which bounds what the library holds. */
  async function read(wanted: Field[], count: number): Promise<RawColumn[]> {
    checkCells(count, wanted.length);
    const texts = wanted.filter(({ type }) => type.kind === 'text');
    if (count > SAMPLE_ROWS) checkTextSize(bytes.name, unpackedSize(metadata, texts), count * texts.length);
    const targets = new Map(
      wanted.map(({ name, title, type }) => [name, { type, column: emptyColumn(title, type, count) }]),
    );
    let rowStart = 0;
    for (const group of metadata.row_groups) {
      const rowEnd = Math.min(count, rowStart + Number(group.num_rows));
      if (rowEnd === rowStart) continue;
      await parquetRead({
        ...{ file, metadata, compressors, rowStart, rowEnd, columns: [...targets.keys()] },
        onChunk({ columnName, columnData, rowStart: start }) {
          const { column, type } = targets.get(columnName)!;
          fillColumn(column, type, columnData, start);
        },
      });
      rowStart = rowEnd;
    }
    return [...targets.values()].map(({ column }) => column);
  }

  const notes = leftOutNotes(all.filter(({ type }) => !type).map(({ name }) => name));
  const tableOf = (columns: RawColumn[]): RawTable => ({
    name: bytes.name,
    origin: { format: 'Parquet' },
    rows,
    columns,
    notes,
  });
  return {
    head: async () => tableOf(await read(fields, Math.min(rows, SAMPLE_ROWS))),
    async load(only) {
      if (!only) return tableOf(await read(fields, rows));
      const whole = await read(
        only.places.map((place) => fields[place]),
        rows,
      );
      return tableOf(only.head.columns.map((column, place) => whole[only.places.indexOf(place)] ?? column));
    },
  };
}
