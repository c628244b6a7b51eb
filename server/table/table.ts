import type { ColumnKind, TimeStep } from '../reports/inspect';
import type { Note } from '../reports/notes';
import type { Run } from '../series/series';

export interface Column {
  /** Unique within the table. */
  name: string;
  kind: ColumnKind;
  /** A measurement or a state, as opposed to the time, a counter, an id, a group label or free text. */
  measured: boolean;
  /** One a row, in file order; NaN is missing. Times are milliseconds since 1970; categories index `levels`. */
  values: Float64Array;
  levels?: string[];
}

/** Where each row stands in time, after sorting, grouping and leaving room for holes. */
export interface Timeline {
  /** The row at each position, or −1 for a hole. Null when positions are simply the rows. */
  rowAt: Int32Array | null;
  runs: Run[];
  groupNames: string[];
  chains: boolean;
  /** The time of each row, in file order, in milliseconds since 1970. */
  times: Float64Array | null;
  step: TimeStep | null;
}

/** Plain data on shared memory, so that workers can pass it on without copying. */
export interface Table {
  rows: number;
  columns: Column[];
  timeline: Timeline;
  /** The 1-based source line of each row. */
  lines: Uint32Array;
  notes: Note[];
}
