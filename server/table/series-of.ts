import type { Series } from '../statistics/series/series';
import { UserError } from '../contract/user-error';
import type { Column, Table } from './table';

export function columnNamed(table: Pick<Table, 'columns'>, name: string): Column {
  const column = table.columns.find((candidate) => candidate.name === name);
  if (column) return column;
  const names = table.columns.slice(0, 20).map((candidate) => candidate.name);
  throw new UserError(`There is no column "${name}". The columns are: ${names.join(', ')}.`);
}

/** Lays values given in file order out along the table's timeline. */
export function alongTimeline({ timeline: { rowAt } }: Table, values: Float64Array): Float64Array {
  if (!rowAt) return values;
  const placed = new Float64Array(rowAt.length);
  for (let i = 0; i < rowAt.length; i++) placed[i] = rowAt[i] < 0 ? NaN : values[rowAt[i]];
  return placed;
}

/** The result may share memory with the table, so it must not be written to. */
export function seriesOf(table: Table, name: string): Series {
  const { kind, values, levels } = columnNamed(table, name);
  if (kind === 'text') throw new UserError(`"${name}" holds free text, which is not a series.`);
  const { runs, chains } = table.timeline;
  return { values: alongTimeline(table, values), runs, levels, chains };
}
