import type { ReadingOptions } from '../options/reading';
import type { Note } from './notes';

export type ColumnKind = 'number' | 'time' | 'category' | 'text';

/** How much time one row stands for. */
export interface TimeStep {
  amount: number;
  unit: 'millisecond' | 'second' | 'minute' | 'hour' | 'day' | 'business day' | 'week' | 'month' | 'year';
}

export interface ColumnSummary {
  name: string;
  kind: ColumnKind;
  /** A measurement or a state, as opposed to the time, a counter, an id, a group label or free text. */
  measured: boolean;
  count: number;
  missing: number;
  mean: number | null;
  sd: number | null;
  min: number | null;
  max: number | null;
}

export interface InspectReport {
  /** The rows that the report describes: all, or those of `selection`. */
  rows: number;
  selection: ({ fileRows: number } & Pick<ReadingOptions, 'only' | 'fromLine' | 'toLine'>) | null;
  columns: ColumnSummary[];
  /** The column analysed when the user names none. */
  defaultColumn: string | null;
  /** How the file was read, in a phrase: "read as semicolon-separated with decimal commas". */
  readAs: string;
  /** The value that each reading option took, guessed or given, as text for display. */
  guesses: Partial<Record<keyof ReadingOptions, string>>;
  /** The sheets or arrays of a binary file. */
  tables: string[];
  /** Whether rows are placed by lines of text, rather than by their number. */
  hasLines: boolean;
  time: { column: string; step: TimeStep | null; irregular: boolean } | null;
  groups: { column: string | null; count: number; names: string[] } | null;
  /** The first rows as they were understood, one string a column. */
  preview: { line: number; cells: string[] }[];
  notes: Note[];
}
