import { min, sum } from 'd3-array';
import { listed, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { columnNamed } from '../../table/series-of';
import type { Column, Table } from '../../table/table';
import { rowAtPosition } from '../row-table';
import type { Layout } from './layout';

export interface KnownInputs {
  names: string[];
  /** The inputs of one series, over its past and its steps. A category gives one for each level but the commonest. */
  along(layout: Layout): Float64Array[];
  remarks: string[];
}

const MOST_TERMS = 60;
/** An input that is not asked for is left out if it is missing in more of the past than this. */
const MOST_MISSING = 0.1;

const quoted = (names: string[]): string =>
  listed(
    names.map((name) => `"${name}"`),
    4,
  );
const cellOf = (table: Table, column: Column | undefined, position: number): number =>
  column?.values[rowAtPosition(table, position)] ?? NaN;
const termCount = ({ levels }: Column): number => (levels ? levels.length - 1 : 1);

/** The inputs asked for, or else every measurement that has a value at each step of each series. */
export function knownInputs(
  table: Table,
  later: Table,
  layouts: Layout[],
  target: string,
  asked?: string[],
): KnownInputs {
  const steps = layouts[0].ahead.length;
  const counterpart = (column: Column): Column | undefined =>
    later.columns.find(({ name, kind }) => name === column.name && kind === column.kind);
  const stepsKnown = (column: Column): number =>
    min(layouts, ({ past, ahead }) =>
      past.length ? sum(ahead, (t) => Number(!Number.isNaN(cellOf(later, counterpart(column), t)))) : steps,
    )!;
  const isMostlyThere = (column: Column): boolean => {
    const rows = layouts.flatMap(({ past }) => [...past.filter((t) => rowAtPosition(table, t) >= 0)]);
    return sum(rows, (t) => Number(Number.isNaN(cellOf(table, column, t)))) <= MOST_MISSING * rows.length;
  };

  // The time and the target's own past are inputs in any case.
  const implied = [target, table.timeline.timeColumn, ...table.timeline.groupColumns];
  const offered = (
    asked
      ? [...new Set(asked)].map((name) => columnNamed(table, name))
      : table.columns.filter(({ measured }) => measured)
  ).filter(({ name }) => !implied.includes(name));
  const unusable = asked && offered.find((column) => column.kind === 'text' || stepsKnown(column) < steps);
  if (unusable) {
    throw new UserError(
      unusable.kind === 'text'
        ? `"${unusable.name}" holds free text, which cannot be an input.`
        : `"${unusable.name}" is known for ${stepsKnown(unusable)} of the ${plural(steps, 'step')} ahead. Give its future values in rows whose target is empty, or in the file to predict.`,
      { options: ['inputs', 'steps', 'predict'] },
    );
  }
  const partly = offered.filter((column) => stepsKnown(column) > 0);
  const used = asked
    ? offered
    : partly.filter(
        (column) => stepsKnown(column) === steps && isMostlyThere(column) && termCount(column) < MOST_TERMS,
      );
  if (sum(used, termCount) > MOST_TERMS)
    throw new UserError(
      `A forecast takes at most ${MOST_TERMS} inputs, counting each level of a category. Choose fewer.`,
      { options: ['inputs'] },
    );
  const left = partly.filter((column) => !used.includes(column)).map(({ name }) => name);

  return {
    names: used.map(({ name }) => name),
    along: ({ past, ahead }) =>
      used.flatMap((column) => {
        const other = counterpart(column)!;
        const cells = Float64Array.from([
          ...Array.from(past, (t) => cellOf(table, column, t)),
          ...Array.from(ahead, (t) => cellOf(later, other, t)),
        ]);
        const indicator = (level: string): Float64Array =>
          cells.map((code, t) =>
            Number.isNaN(code) ? NaN : Number((t < past.length ? column : other).levels![code] === level),
          );
        return column.levels?.slice(1).map(indicator) ?? [cells];
      }),
    remarks: [
      ...(left.length
        ? [`Not used, for lack of values at some of the steps or in the past: ${quoted(left)}.`]
        : []),
      ...(used.length
        ? [`It takes the future values of ${quoted(used.map(({ name }) => name))} as certain.`]
        : []),
    ],
  };
}
