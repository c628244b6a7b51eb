import type { Series } from '../statistics/series/series';
import { UserError } from '../contract/user-error';
import type { Column, Table } from './table';

const COLUMNS_LISTED = 20;

/** `option` is the key of the option that gave the name. */
export function noSuchColumn(name: string, names: string[], option?: string): UserError {
  return new UserError(
    `There is no column "${name}". The columns are: ${names.slice(0, COLUMNS_LISTED).join(', ')}.`,
    option ? { options: [option] } : {},
  );
}

export function columnNamed({ columns }: Pick<Table, 'columns'>, name: string): Column {
  const column = columns.find((candidate) => candidate.name === name);
  if (column) return column;
  throw noSuchColumn(
    name,
    columns.map((each) => each.name),
  );
}

/** Lays values given in file order out along the table's timeline. */
export function alongTimeline({ timeline: { rowAt, objection } }: Table, values: Float64Array): Float64Array {
  if (objection) throw new UserError(objection.message, { choices: objection.choices, options: ['warmUp'] });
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
