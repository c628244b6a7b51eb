import type { ResolvedFitOptions } from '../../contract/options/fit';
import { listed } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { countPresent, type Series } from '../../statistics/series/series';
import { isBookkeeping } from '../../table/roles';
import { seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import { targetOf } from '../prediction';
import { timeVariable, type Variable, variablesFrom } from './variables';

/** The columns that a fit uses, given or defaulted. */
export interface Choices {
  target: string;
  columns: string[];
  variables: Variable[];
  /** What was decided on the user's behalf. */
  remarks: string[];
}

const MOST_DEFAULT_INPUTS = 50;
/** A default input must have a value at this share of the target's rows. */
const LEAST_PRESENT = 0.9;

/** The other measurements, but not those whose missing values would cost many rows. */
function defaultInputs(table: Table, target: Series, targetName: string, remarks: string[]): string[] {
  const numeric = table.columns.filter(({ name, kind }) => kind === 'number' && name !== targetName);
  // In a table of just x and y, an x that rises evenly is still what y depends on, unless it only numbers the rows.
  const [only] = numeric;
  const lone =
    table.columns.length === 2 &&
    only?.named &&
    only.name !== table.timeline.timeColumn &&
    only.name !== table.timeline.groupColumn &&
    !isBookkeeping(only);
  const others = lone ? numeric : numeric.filter(({ measured }) => measured);
  const usable = others
    .filter(({ name }) => countPresent(seriesOf(table, name)) >= LEAST_PRESENT * countPresent(target))
    .slice(0, MOST_DEFAULT_INPUTS);
  const left = others.filter((column) => !usable.includes(column)).map(({ name }) => `"${name}"`);
  if (usable.length && left.length)
    remarks.push(
      `Not used as inputs, being often missing or beyond the first ${MOST_DEFAULT_INPUTS}: ${listed(left, 4)}.`,
    );
  return usable.map(({ name }) => name);
}

export function choicesFor(table: Table, options: ResolvedFitOptions): Choices {
  const target = targetOf(table, options.target);
  const series = seriesOf(table, target);
  if (countPresent(series) === 0) throw new UserError(`"${target}" has no values: every row is missing.`);
  const remarks: string[] = [];
  const fromPast = Boolean(options.lags || options.horizon);
  const columns = [
    ...new Set(options.inputs ?? (fromPast ? [] : defaultInputs(table, series, target, remarks))),
  ];
  if (!options.horizon && columns.includes(target))
    throw new UserError(`"${target}" cannot predict itself in the same row. Use its lags instead.`, {
      options: ['inputs', 'lags'],
    });
  const lacksItsInput =
    columns.length === 0 || (columns.length > 1 && !options.inputs && table.timeline.timeColumn !== null);
  if (options.model === 'spline' && !fromPast && lacksItsInput) {
    const time = timeVariable(table);
    return { target, columns: time.column === null ? [] : [time.column], variables: [time], remarks: [] };
  }
  return { target, columns, variables: columns.flatMap((column) => variablesFrom(table, column)), remarks };
}
