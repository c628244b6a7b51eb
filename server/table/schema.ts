import type { ReadingOptions } from '../contract/options/reading';
import type { ColumnKind } from '../contract/reports/inspect';
import { summarise, type Summary } from '../statistics/numerics/summary';
import { conventionsOf } from './cells/format';
import type { DecimalMark } from './cells/numbers';
import type { Column, Table, Timeline } from './table';

type ColumnSchema = Pick<Column, 'missingCodes' | 'stamp'> & { summary: Summary };

/** What one table settled, for a second file whose few rows could not settle it. */
export interface Schema {
  /** Holds where the second file's cells leave the mark open. */
  decimal: DecimalMark;
  columns: Map<string, ColumnSchema>;
  /** Empty if no column names the groups. */
  groupColumns: string[];
  timeline: Pick<Timeline, 'timeColumn' | 'spacing'>;
}

/** The user's reading options, and any schema that the table is to follow. */
export interface TableOptions extends ReadingOptions {
  schema?: Schema;
}

/** How to read a second file, such as one to predict, with this table's kinds, missing codes, time and groups. */
export function readingAlike(
  { columns, timeline, resampled }: Table,
  { encoding, decimal, dateOrder, timeFormat, missing, keep }: ReadingOptions,
): TableOptions {
  const named = (kind: ColumnKind): string[] =>
    columns.filter((column) => column.kind === kind).map(({ name }) => name);
  const conventions = conventionsOf(columns.map(({ format }) => format));
  const { timeColumn, spacing, groupColumns } = timeline;
  return {
    encoding,
    decimal,
    dateOrder: dateOrder ?? conventions.dateOrder,
    timeFormat,
    resample: resampled?.method,
    every: resampled?.every,
    missing,
    keep,
    numbers: named('number'),
    categories: named('category'),
    schema: {
      decimal: conventions.decimal,
      columns: new Map(
        columns.map(({ name, missingCodes, stamp, values }) => [
          name,
          { missingCodes, stamp, summary: summarise(values) },
        ]),
      ),
      groupColumns,
      timeline: { timeColumn, spacing },
    },
  };
}
