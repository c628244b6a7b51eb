import { DataError } from '../data-error';
import { summarise } from '../numerics/summary';
import { meanSquare } from '../series/arithmetic';
import { withHolesOf, withoutHoles } from '../series/holes';
import { centredByGroup, type DatedSeries, totalsByDate } from '../series/panel';
import { rescaled } from '../series/rescale';
import { groupSpans } from '../series/series';
import { varianceBetweenGroups } from './between-groups';
import { type Expansion, linearExpansion, withValues } from './expansion';
import { longRunVariance, sumOfVariances } from './long-run-variance';
import { FEWEST_VALUES } from './standard-error';

export interface Line {
  slope: number;
  /** Less each group's mean time, and NaN where there is no value. */
  times: Float64Array;
  residuals: Float64Array;
}

/** Least squares, with one slope and a level for each group. `clock` is in rows; without it, time is the position. */
export function lineThrough(series: DatedSeries, clock?: Float64Array): Line {
  const known = series.values.map((value, t) => (Number.isNaN(value) ? NaN : (clock?.[t] ?? t)));
  const times = centredByGroup(withValues(series, known));
  const values = centredByGroup(withValues(series, withHolesOf(series.values, times)));
  const spread = meanSquare(times);
  if (!(spread > 0)) throw new DataError('A trend needs values at different times.');
  const slope = summarise(values.map((value, t) => value * times[t])).mean / spread;
  return { slope, times, residuals: values.map((value, t) => value - slope * times[t]) };
}

/**
 * A slope is all but the first cosine sum, so its variance is read from the residuals' other cosine sums. The
 * influence values would understate it: the fit has taken the slowest part of the noise out of them.
 */
export function trendExpansion(
  series: DatedSeries,
  { slope, times, residuals }: Line,
  wanders: boolean,
): Expansion {
  const spread = meanSquare(times);
  const influence = withValues(
    series,
    residuals.map((residual, t) => (residual * times[t]) / spread),
  );
  const { count, sd } = summarise(influence.values);
  if (sd === 0) return linearExpansion(slope, influence);

  // In units of the influence values' SD. Noise that is larger towards the ends moves the slope more.
  const unit = Math.min(summarise(residuals).sd, sd * Math.sqrt(spread));
  const noise = withoutHoles(totalsByDate(withValues(series, rescaled(residuals, 0, unit))));
  if (noise.length < FEWEST_VALUES)
    throw new DataError(`A trend needs at least ${FEWEST_VALUES} different times.`);
  const isSeveral = groupSpans(series).length > 1;
  const between = isSeveral
    ? varianceBetweenGroups(withValues(series, rescaled(influence.values, 0, sd)))
    : null;
  const { variance, degreesOfFreedom } = sumOfVariances(
    [longRunVariance(noise, wanders ? 'drift' : 'slope'), between].filter((part) => part !== null),
  );
  return {
    ...linearExpansion(slope, influence),
    error: { standardError: (sd * Math.sqrt(variance)) / count, degreesOfFreedom },
  };
}
