import type { ReadingOptions } from '../contract/options/reading';
import type { ColumnKind } from '../contract/reports/inspect';
import { dateOrderOf } from './cells/dates';
import type { Reading } from './source';
import type { Table } from './table';

/** How to read a second file, such as one to predict: a few rows say little, so its columns are taken to be as in this table. */
export function readingAlike(
  { columns }: Table,
  { encoding, decimal, dateOrder, missing, keep }: ReadingOptions,
): Reading {
  const named = (kind: ColumnKind): string[] =>
    columns.filter((column) => column.kind === kind).map(({ name }) => name);
  const dated = columns.flatMap(({ format }) =>
    format.kind === 'date' ? (dateOrderOf(format.pattern) ?? []) : [],
  );
  const commas = columns.some(({ format }) => format.kind === 'number' && format.decimal === 'comma');
  return {
    everyRow: true,
    encoding,
    usualDecimal: commas ? 'comma' : undefined,
    decimal,
    dateOrder: dateOrder ?? dated[0],
    missing,
    keep,
    numbers: named('number'),
    categories: named('category'),
  };
}
