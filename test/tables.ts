import { silentContext } from './context';
import { boundedMemory } from '../server/analysis/memory';
import { mixing } from '../server/analysis/mixing/analysis';
import type { MixingOptions } from '../server/contract/options/mixing';
import type { ReadingOptions } from '../server/contract/options/reading';
import { readTable } from '../server/table/read';
import { textSource } from '../server/table/source';
import { columnNamed } from '../server/table/series-of';
import type { Table } from '../server/table/table';

export type Columns = Record<string, ArrayLike<number | string>>;

/** NaN is written as an empty cell. */
export function csvOf(columns: Columns) {
  const values = Object.values(columns);
  const rows = Array.from(values[0], (_, row) =>
    values.map((column) => (Number.isNaN(column[row]) ? '' : column[row])).join(),
  );
  return `${Object.keys(columns).join()}\n${rows.join('\n')}\n`;
}

export const readText = (text: string, options: ReadingOptions = {}, name = 'data.csv') =>
  readTable([textSource(name, text)], options);

export const tableOf = (columns: Columns, options: ReadingOptions = {}) => readText(csvOf(columns), options);

/** The report on the column x, beside which other columns may give time or groups. */
export const reportOn = (x: Columns[string], options: MixingOptions = {}, others: Columns = {}) =>
  mixing(
    tableOf({ ...others, x }),
    { columns: ['x'], ...options },
    { ...silentContext, remember: boundedMemory() },
  ).series[0];

/** In file order. */
export const columnOf = (table: Table, name: string) => [...columnNamed(table, name).values];
export const notesOf = ({ notes }: Table) => notes.map(({ message }) => message).join('\n');
