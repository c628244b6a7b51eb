import type { ReadingOptions } from '../contract/options/reading';
import type { ColumnKind, TimeStep } from '../contract/reports/inspect';
import type { Note } from '../contract/reports/notes';
import type { Run } from '../statistics/series/series';
import type { Format } from './cells/format';
import type { Layout, SamplerOutput } from './source';
import type { Spacing } from './time/spacing';
import type { StampFormat } from './time/stamps';

export interface Column {
  /** Unique within the table. */
  name: string;
  /** Its place among the cells of a row of the first file, or −1. */
  place: number;
  /** The file gave it a name. */
  named: boolean;
  format: Format;
  kind: ColumnKind;
  /** A measurement or a state, as opposed to the time, a counter, an id, a group label or free text. */
  measured: boolean;
  /** One a row, in file order; NaN is missing. Times are milliseconds since 1970; categories index `levels`. */
  values: Float64Array;
  /** The commonest first. */
  levels?: string[];
  /** The numbers that were taken to stand for "no value". */
  missingCodes?: number[];
  /** How a column of times was written as plain numbers. */
  stamp?: StampFormat;
  /** The first different cells of a column of labels or text, shortened. The values of free text index them. */
  texts?: string[];
}

/** Where each row stands in time, after sorting, grouping and leaving room for holes. */
export interface Timeline {
  /** The row at each position, or −1 for a hole. Null when positions are simply the rows. */
  rowAt: Int32Array | null;
  runs: Run[];
  timeColumn: string | null;
  /** The first of `groupColumns`. */
  groupColumn: string | null;
  groupColumns: string[];
  /** All groups, also when only one is analysed. */
  groupNames: string[];
  /** The name of each group that is analysed, by `Run.group`; empty for one series without a name. */
  seriesNames: string[];
  /** The series are a sampler's draws, which should share one distribution. There may be only one. */
  chains: boolean;
  /** The time of each row, in file order, in milliseconds since 1970. */
  times: Float64Array | null;
  step: TimeStep | null;
  /** The rows in a whole trading day, where market or shop hours were joined; otherwise null. */
  rowsPerDay: number | null;
  spacing: Spacing | null;
  /** The rows, in file order, if the user chose one group or some lines. */
  selection: ({ rows: Int32Array } & Pick<ReadingOptions, 'only' | 'fromLine' | 'toLine'>) | null;
  /** Why the rows are no series, though they can be shown. */
  objection: Note | null;
}

/** The rows that came from one file. */
export interface FilePart {
  name: string;
  start: number;
  end: number;
  /** The rows before this one are a sampler's warm-up. */
  warmUpEnd: number;
  /** Set if the file says which of Stan's methods wrote it. */
  method?: SamplerOutput['method'];
}

/** Plain data on shared memory, so that workers can pass it on without copying. */
export interface Table {
  rows: number;
  columns: Column[];
  /** The measured columns, the likeliest subject of an analysis first. */
  likeliest: string[];
  files: FilePart[];
  layout: Layout;
  timeline: Timeline;
  /** The 1-based source line of each row. */
  lines: Uint32Array;
  /** Set if each row stands for a step in time. Its `lines` are those of the file's own rows. */
  resampled?: { method: NonNullable<ReadingOptions['resample']>; every: string; lines: Uint32Array };
  notes: Note[];
}

export function placeOfRow(
  { files, lines }: Pick<Table, 'files' | 'lines'>,
  row: number,
): Pick<Note, 'line' | 'file'> {
  const file = files.findIndex(({ end }) => row < end);
  return file > 0 ? { line: lines[row], file } : { line: lines[row] };
}

type SharedType<T> = { new (buffer: SharedArrayBuffer): T; BYTES_PER_ELEMENT: number };

export function sharedArray<T>(type: SharedType<T>, length: number): T {
  return new type(new SharedArrayBuffer(length * type.BYTES_PER_ELEMENT));
}

export function mappedColumn(
  values: Float64Array,
  change: (value: number, row: number) => number,
): Float64Array {
  const result = sharedArray(Float64Array, values.length);
  for (let row = 0; row < values.length; row++) result[row] = change(values[row], row);
  return result;
}
