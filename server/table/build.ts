import type { Note } from '../contract/reports/notes';
import { removeSentinels } from './cells/sentinels';
import { likeliestFirst } from './default-column';
import type { Filled } from './fill';
import { isMeasured } from './roles';
import type { TableOptions } from './schema';
import type { Layout } from './source';
import { type Column, placeOfRow, type Table } from './table';
import { resampled } from './time/resample';
import { buildTimeline } from './time/timeline';
import { badCellNotes, typedColumn } from './typed-column';

/** What the first rows of a large file decide, so that the result is the same whichever columns are then read. */
export interface Preview {
  /** The first rows of the columns that can be neither the time nor the groups. */
  measurements: Column[];
  likeliest: string[];
}

/** Too few rows for a series, and so many columns that each row may be one. */
const SIDEWAYS = { mostRows: 19, fewestColumns: 30, columnsPerRow: 5 };

function sidewaysNotes(rows: number, columns: number): Note[] {
  const { mostRows, fewestColumns, columnsPerRow } = SIDEWAYS;
  if (rows > mostRows || columns < Math.max(fewestColumns, columnsPerRow * rows)) return [];
  const message =
    'The file has far more columns than rows. A series must run down a column, so transpose it if they run along the rows.';
  return [{ message }];
}

/** Gives the filled columns their kinds, missing codes, time and groups, whatever format they came from. */
export function buildTable(filled: Filled, layout: Layout, options: TableOptions, preview?: Preview): Table {
  const { lines, files } = filled;
  const columns = filled.columns.map((column) => typedColumn(column, options));
  const sentinelNotes = removeSentinels(columns, options, (row) => placeOfRow(filled, row));
  const measurements = preview?.measurements ?? [];
  const settled = new Set(measurements.map(({ name }) => name));
  const { timeline, structural, notes, ordered } = buildTimeline(
    { columns: columns.filter(({ name }) => !settled.has(name)), measurements, lines, files },
    options,
  );
  for (const column of columns)
    column.measured = settled.has(column.name) || (!structural.has(column) && isMeasured(column, timeline));
  const table = {
    rows: lines.length,
    columns,
    likeliest: preview?.likeliest ?? likeliestFirst(columns),
    files,
    layout,
    timeline,
    lines,
    notes: [
      ...filled.notes,
      ...badCellNotes(filled.columns),
      ...sentinelNotes,
      ...notes,
      ...sidewaysNotes(lines.length, columns.length),
    ],
  };
  return options.resample ? resampled(table, ordered, options) : table;
}
