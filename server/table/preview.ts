import { buildTable, type Preview } from './build';
import { fillColumns, type OpenFile } from './fill';
import type { TableOptions } from './schema';
import type { FormatPlan } from './settle';
import type { RowSource } from './source';
import type { Column, Table } from './table';
import { mayTellTime } from './time/names';

/** Names the columns that an analysis needs, given a table of the file's first rows. */
export type ColumnChooser = (head: Table) => string[];

/** Below this many rows, skipping columns saves little, and every column is judged by all its rows. */
const PREVIEW_FROM = 50_000;

function headTable({ name, rows }: OpenFile, plan: FormatPlan, options: TableOptions): Table {
  const sample: RowSource = {
    ...rows,
    expectedRows: rows.sample.length,
    sampler: undefined,
    read: (sink) => rows.sample.forEach((cells, i) => sink.row(cells, i + 1)),
  };
  const filled = fillColumns([{ name, rows: sample }], (column) => plan.formats.get(column) ?? null);
  const { numbers, categories, missing, keep, schema } = options;
  return buildTable(filled, rows.layout, { numbers, categories, missing, keep, schema });
}

/** Whole numbers may turn out to be ids or parts of a date, however they start. Fractions cannot. */
function isPlainMeasurement({ name, kind, measured, named, place, values }: Column): boolean {
  const mayBeTime = named ? mayTellTime(name) : place === 0;
  return measured && kind === 'number' && !mayBeTime && values.some((value) => value % 1);
}

/** What the first rows of a large file settle, and the columns that then need not be read. */
export function previewOf(
  file: OpenFile,
  plan: FormatPlan,
  options: TableOptions,
  choose?: ColumnChooser,
): { preview?: Preview; skipped: Set<string> } {
  if (file.rows.expectedRows <= PREVIEW_FROM || file.rows.sample.length === 0) return { skipped: new Set() };
  const head = headTable(file, plan, options);
  const named = [options.time, options.group].filter((name) => name !== undefined && name !== 'none');
  const measurements = head.columns.filter(
    (column) => isPlainMeasurement(column) && !named.includes(column.name),
  );
  const preview = { measurements, likeliest: head.likeliest };
  const chosen = choose?.(head);
  // A name that the first rows lack is either a late JSON key or a mistake, whose message lists all columns.
  if (!chosen || [...chosen, ...named].some((name) => !plan.formats.has(name!)))
    return { preview, skipped: new Set() };
  const skipped = new Set(measurements.map(({ name }) => name));
  // Any other column may prove to be the time or the groups, and then the likeliest measurement stands in for it.
  if (chosen.some((name) => !skipped.has(name)))
    skipped.delete(head.likeliest.find((name) => skipped.has(name))!);
  for (const name of chosen) skipped.delete(name);
  return { preview, skipped };
}
