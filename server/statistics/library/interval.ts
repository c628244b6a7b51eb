import { DataError } from '../data-error';
import type { Bounds } from '../intervals/bounds';
import type { Question } from '../intervals/error-model';
import { type Interval, intervalOf } from '../intervals/interval';
import type { Wandering } from '../intervals/wandering';
import { prepare, type Step } from '../preparation/steps';
import { groupSpans, type Series } from '../series/series';
import { checked, type GroupOptions, oneOf, seriesFrom, type SeriesInput } from './input';

export type Statistic =
  'mean' | 'median' | 'quantile' | 'sd' | 'sharpe' | 'trend' | 'correlation' | 'difference';

export interface IntervalOptions extends GroupOptions {
  /** The mean unless given. A trend and a Sharpe ratio are per row. */
  statistic?: Statistic;
  /** 0.95 unless given. */
  level?: number;
  /** Of a quantile. */
  probability?: number;
  /** A second series, row for row: to correlate with, or to subtract. */
  with?: SeriesInput;
  /** For a difference of periods: the first row of the later one, from 0. The earlier mean is subtracted. */
  split?: number;
  /** Carried out in order before the analysis, on both series. */
  steps?: Step[];
}

export interface IntervalResult {
  statistic: Statistic;
  /** Rows that have every value that the statistic needs. */
  n: number;
  estimate: number;
  /** These four are null for a series that wanders like a random walk, unless the statistic is its trend. */
  lower: number | null;
  upper: number | null;
  standardError: number | null;
  /** Two-sided, against 0. Null for a quantile and an SD. */
  pValue: number | null;
  /** What independent rows would have given. */
  independent: Bounds;
  /** Of a stationary bootstrap for this statistic, in rows. */
  blockLength: number;
  /** The periods, in rows, of the cycles that were not counted as noise. */
  seasons: number[];
  wandering: Wandering;
}

const OPTIONS_USED: Record<Statistic, (keyof IntervalOptions)[]> = {
  mean: [],
  median: [],
  quantile: ['probability'],
  sd: [],
  sharpe: [],
  trend: [],
  correlation: ['with'],
  difference: ['with', 'split'],
};

function checkOptions(statistic: Statistic, options: IntervalOptions): void {
  const used = OPTIONS_USED[oneOf('statistic', statistic, Object.keys(OPTIONS_USED))];
  const given = (['probability', 'with', 'split'] as const).filter((key) => options[key] !== undefined);
  const idle = given.find((key) => !used.includes(key));
  if (idle) throw new RangeError(`${idle} has no effect on the statistic ${statistic}.`);
  if (used.length && given.length !== 1)
    throw new RangeError(
      `The statistic ${statistic} needs ${used.length > 1 ? 'one of ' : ''}${used.join(' and ')}.`,
    );
}

function otherSeries(series: Series, options: IntervalOptions): Float64Array {
  const other = seriesFrom(options.with!, options);
  if (JSON.stringify(other.runs) !== JSON.stringify(series.runs))
    throw new DataError('The two series must have the same length.', 'with');
  return prepare(other, options.steps ?? []).series.values;
}

function sidesOf(series: Series, split: number): Float64Array {
  const sides = new Float64Array(series.values.length);
  for (const { start, end } of groupSpans(series)) sides.fill(1, start + split, end);
  return sides;
}

function questionOf(series: Series, statistic: Statistic, options: IntervalOptions): Question {
  switch (statistic) {
    case 'median':
      return { statistic: 'quantile', probability: 0.5 };
    case 'quantile':
      return { statistic, probability: checked('probability', options.probability!, 1e-6, 1 - 1e-6) };
    case 'correlation':
      return { statistic, other: otherSeries(series, options) };
    case 'difference':
      return options.split === undefined
        ? { statistic, other: otherSeries(series, options) }
        : {
            statistic,
            of: 'periods',
            sides: sidesOf(series, checked('split', options.split, 1, series.values.length, 'whole')),
          };
    default:
      return { statistic };
  }
}

export function resultOf(statistic: Statistic, found: Interval): IntervalResult {
  const { n, estimate, bounds, independent, blockLength, seasons, wandering } = found;
  const none = { lower: null, upper: null, standardError: null, pValue: null };
  return { statistic, n, estimate, ...(bounds ?? none), independent, blockLength, seasons, wandering };
}

/** A statistic with a confidence interval that allows for the dependence between rows. */
export function interval(values: SeriesInput, options: IntervalOptions = {}): IntervalResult {
  const { statistic = 'mean' } = options;
  checkOptions(statistic, options);
  const level = checked('level', options.level ?? 0.95, 0.5, 0.9999);
  const { series } = prepare(seriesFrom(values, options), options.steps ?? []);
  return resultOf(statistic, intervalOf(series, questionOf(series, statistic, options), { level }));
}
