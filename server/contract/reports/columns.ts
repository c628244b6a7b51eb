import type { ColumnFigures, MemoryFigures } from '../../statistics/assessment/column-figures';
import type { CommonGap, NamedFigures } from '../../statistics/assessment/common-gap';
import type { Remedy } from './mixing';
import type { Note } from './notes';
import type { Plot } from './plot';

/** One row of the table of all columns, and the statistics of a hover. */
export interface ColumnOverview extends NamedFigures {
  summary: string;
  /** Where a chain sticks for a while, in a sentence. */
  sticks: string | null;
  /** What `structure` is in words, such as "a trend and a yearly cycle". */
  removed: string | null;
  /** β at up to 24 evenly spaced lags, from lag 1 to `sparkLags`. */
  spark: number[];
  sparkLags: number;
}

/** The figures that answer for a column: its remainder's, or its own where nothing was removed. */
export const answerOf = (row: ColumnFigures): MemoryFigures => row.remainder ?? row;

export interface FailedColumn {
  column: string;
  reason: string;
}

/** The rows of the Columns tab, in the order in which they were finished. */
export interface Overview {
  columns: ColumnOverview[];
  failed: FailedColumn[];
  /** How many there will be. */
  total: number;
}

export interface ColumnsReport {
  /** The answer in a sentence or two. */
  summary: string;
  /** Further sentences that qualify it, the gravest first. */
  findings: string[];
  remedies: Remedy[];
  gap: CommonGap | null;
  series: ColumnOverview[];
  failed: FailedColumn[];
  /** The columns that `plots` are of. */
  plotted: string[];
  plots: Plot[];
  notes: Note[];
}
