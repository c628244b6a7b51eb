import { range } from 'd3-array';
import { fullAutoregression } from '../../statistics/mixing/gaussian/autoregressions';
import { correlogram } from '../../statistics/mixing/gaussian/correlogram';
import { standardised } from '../../statistics/numerics/summary';
import type { ResolvedFitOptions } from '../../contract/options/fit';
import type { Term } from '../../statistics/regression/design';
import { formatCount, listed } from '../../contract/reports/wording';
import { indicatorOf } from '../../statistics/series/categories';
import { countPresent, type Series } from '../../statistics/series/series';
import { DAY } from '../../table/cells/dates';
import { defaultColumn } from '../../table/default-column';
import { alongTimeline, columnNamed, seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import { UserError } from '../../contract/user-error';
import { isBookkeeping } from '../../table/roles';

/** One input of the model: a column, or whether it has one level, some rows before the target. */
export interface Input {
  name: string;
  column: string;
  level?: string;
  lag: number;
}

export interface Specification {
  target: string;
  columns: string[];
  lags: number;
  horizon: number;
  inputs: Input[];
  /** What was decided on the user's behalf. */
  remarks: string[];
}

const MOST = { inputs: 1000, levels: 50, defaultInputs: 50, defaultLags: 30 };

/** The order of the best autoregression by Schwarz's criterion. */
function defaultLags(series: Series): number {
  const n = countPresent(series);
  const present =
    n < series.values.length ? Uint8Array.from(series.values, (value) => Number(!Number.isNaN(value))) : null;
  const { ar } = fullAutoregression(
    correlogram({ values: standardised(series.values), present, runs: series.runs, n }),
  );
  return Math.max(1, Math.min(MOST.defaultLags, ar.length));
}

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
    .filter(({ name }) => countPresent(seriesOf(table, name)) >= 0.9 * countPresent(target))
    .slice(0, MOST.defaultInputs);
  const left = others.filter((column) => !usable.includes(column)).map(({ name }) => `"${name}"`);
  if (usable.length && left.length)
    remarks.push(
      `Not used as inputs, being often missing or beyond the first ${MOST.defaultInputs}: ${listed(left, 4)}.`,
    );
  return usable.map(({ name }) => name);
}

function inputsFrom(table: Table, column: string, lags: number[]): Input[] {
  const { kind, levels } = columnNamed(table, column);
  if (kind === 'text') throw new UserError(`"${column}" holds free text, which cannot be an input.`);
  if (levels && levels.length > MOST.levels)
    throw new UserError(`"${column}" has over ${MOST.levels} categories, too many for an input.`);
  // The commonest level is the one that the others are compared with.
  return (levels?.slice(1) ?? [undefined]).flatMap((level) =>
    lags.map((lag) => ({
      name: `${column}${level === undefined ? '' : ` = ${level}`}${lag ? ` (lag ${lag})` : ''}`,
      column,
      level,
      lag,
    })),
  );
}

/** Fills in what the user left open. The row at time t has the target at t, and inputs from t − horizon back. */
export function specify(table: Table, options: ResolvedFitOptions): Specification {
  const target = options.target ?? defaultColumn(table);
  if (target === null || columnNamed(table, target).kind !== 'number')
    throw new UserError(`The target must be a column of numbers${target ? `, and "${target}" is not` : ''}.`);
  const series = seriesOf(table, target);
  if (countPresent(series) === 0) throw new UserError(`"${target}" has no values: every row is missing.`);
  const remarks: string[] = [];
  const fromPast = Boolean(options.lags || options.horizon);
  const columns = options.inputs
    ? [...new Set(options.inputs)]
    : fromPast
      ? []
      : defaultInputs(table, series, target, remarks);
  const horizon = options.horizon ?? (columns.length ? 0 : 1);
  if (horizon === 0 && columns.includes(target))
    throw new UserError(`"${target}" cannot predict itself in the same row. Use its lags instead.`, {
      options: ['inputs', 'lags'],
    });
  const lags = options.lags ?? (columns.length ? 0 : options.model === 'spline' ? 1 : defaultLags(series));

  const all = [
    ...columns.flatMap((column) =>
      inputsFrom(table, column, range(horizon, horizon + options.inputLags + 1)),
    ),
    ...inputsFrom(
      table,
      target,
      range(lags).map((k) => Math.max(1, horizon) + k),
    ),
  ];
  const inputs = [...new Map(all.map((input) => [input.name, input])).values()];
  if (inputs.length === 0)
    throw new UserError('There is nothing to predict from. Choose inputs, or lags of the target.', {
      options: ['inputs', 'lags'],
    });
  if (inputs.length > MOST.inputs)
    throw new UserError(
      `The model has ${formatCount(inputs.length)} inputs, lags included, and the limit is ${formatCount(MOST.inputs)}.`,
    );
  return { target, columns, lags, horizon, inputs, remarks };
}

/** The inputs' values along a table's timeline. Times count in days. */
export function termsOf(table: Table, inputs: Input[]): Term[] {
  const placed = new Map<string, Float64Array>();
  const place = ({ column, level }: Input): Float64Array => {
    const { kind, values, levels } = columnNamed(table, column);
    if (
      level !== undefined ? kind !== 'category' && kind !== 'text' : kind === 'category' || kind === 'text'
    ) {
      throw new UserError(
        `"${column}" does not hold the same kind of values as in the file that was fitted.`,
      );
    }
    if (level !== undefined) return alongTimeline(table, indicatorOf(values, levels?.indexOf(level) ?? -1));
    const { times, timeColumn } = table.timeline;
    return alongTimeline(
      table,
      kind === 'time' ? ((column === timeColumn && times) || values).map((time) => time / DAY) : values,
    );
  };
  return inputs.map((input) => {
    const key = JSON.stringify([input.column, input.level]);
    if (!placed.has(key)) placed.set(key, place(input));
    return { values: placed.get(key)!, lag: input.lag };
  });
}
