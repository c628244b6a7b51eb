import type { Note } from '../../contract/reports/notes';
import { type Cell, type Origin, type RowSource, SAMPLE_ROWS } from '../source';

/**
 * A column as its format stores it. NaN is missing. The table takes the array over and may write to it;
 * allocate it with `sharedArray`, so that workers need no copy.
 */
export type RawColumn = { name: string } & (
  | {
      /** Times are milliseconds since 1970, and clocks are milliseconds since midnight. */
      kind: 'numbers' | 'times' | 'clocks';
      values: Float64Array;
    }
  | { kind: 'codes'; values: Float64Array; labels: string[] }
  /** Text or mixed values, whose type is inferred as in a text file. */
  | { kind: 'cells'; values: ArrayLike<Cell> }
);

/** A table that needs no text. A column that `columnsToLoad` leaves out need hold only its first `SAMPLE_ROWS`. */
export interface RawTable {
  name: string;
  origin: Origin;
  rows: number;
  columns: RawColumn[];
  notes?: Note[];
}

/** The value as a text file would hold it. */
export function rawCell(column: RawColumn, row: number): Cell {
  if (column.kind === 'cells') return column.values[row];
  const value = column.values[row];
  if (Number.isNaN(value)) return undefined;
  if (column.kind === 'codes') return column.labels[value];
  if (column.kind === 'numbers') return value;
  const stamp = new Date(value).toJSON() ?? String(value);
  return column.kind === 'times' ? stamp : stamp.slice(11, -1);
}

export function rawRows({ origin, rows, columns, notes = [] }: RawTable): RowSource {
  return {
    names: columns.map(({ name }) => name),
    layout: { format: 'raw', origin },
    sample: Array.from({ length: Math.min(rows, SAMPLE_ROWS) }, (_, row) =>
      columns.map((column) => rawCell(column, row)),
    ),
    expectedRows: rows,
    read(sink) {
      notes.forEach(sink.note);
      sink.columns(columns, rows);
    },
  };
}
