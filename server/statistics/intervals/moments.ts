import { DataError } from '../data-error';
import { summarise } from '../numerics/summary';
import { withHolesOf } from '../series/holes';
import type { DatedSeries } from '../series/panel';
import { rescaled } from '../series/rescale';
import { type Expansion, linearExpansion, withValues } from './expansion';

/** Keeps Fisher's transformation finite for columns that are copies of each other. */
const LARGEST_CORRELATION = 1 - 1e-15;

function zScores(values: Float64Array, statistic: string): Float64Array {
  const { mean, sd } = summarise(values);
  if (sd === 0) throw new DataError(`Every value is the same, so there is no ${statistic}.`);
  return rescaled(values, mean, sd);
}

export function meanExpansion(series: DatedSeries): Expansion {
  const { mean, min, max } = summarise(series.values);
  const expansion = linearExpansion(mean, series);
  const isShare = min === 0 && max === 1 && !series.values.some((value) => value > 0 && value < 1);
  return isShare ? { ...expansion, valueAt: (shift) => Math.max(0, Math.min(1, mean + shift)) } : expansion;
}

/**
 * On the log of the variance. Squares about the sample's own mean fall short by the variance of that mean, which
 * under dependence is more than the usual n − 1 makes up for.
 */
export function sdExpansion(series: DatedSeries, errorOfMean: number): Expansion {
  const { sd, count } = summarise(series.values);
  if (sd === 0) return { ...linearExpansion(0, series), shiftToZero: undefined };
  const shortfall = Math.max(0, (errorOfMean / sd) ** 2 - 1 / count);
  return {
    estimate: sd,
    influence: withValues(
      series,
      zScores(series.values, 'spread').map((z) => z * z),
    ),
    valueAt: (shift) => sd * Math.sqrt(Math.exp(shift) + (shift > 0 ? shortfall : 0)),
    slope: sd / 2,
  };
}

/** The mean over the standard deviation, per row (Lo 2002). */
export function sharpeExpansion(series: DatedSeries): Expansion {
  const { mean, sd } = summarise(series.values);
  const ratio = mean / sd;
  const influence = zScores(series.values, 'Sharpe ratio').map((z) => z - (ratio * z * z) / 2);
  return linearExpansion(ratio, withValues(series, influence));
}

/** Pearson's, over the rows that have both values, on Fisher's scale. */
export function correlationExpansion(series: DatedSeries, other: Float64Array): Expansion {
  const x = zScores(withHolesOf(series.values, other), 'correlation');
  const y = zScores(withHolesOf(other, series.values), 'correlation');
  const { mean, count } = summarise(x.map((z, t) => z * y[t]));
  const r = Math.max(-LARGEST_CORRELATION, Math.min(LARGEST_CORRELATION, (mean * count) / (count - 1)));
  // The sum and the difference of the scores are uncorrelated, and Fisher's z is the log ratio of their spreads.
  const influence = x.map((z, t) => (z + y[t]) ** 2 / (4 + 4 * r) - (z - y[t]) ** 2 / (4 - 4 * r));
  return {
    estimate: r,
    influence: withValues(series, influence),
    valueAt: (shift) => Math.tanh(Math.atanh(r) + shift),
    slope: 1 - r * r,
    shiftToZero: -Math.atanh(r),
  };
}
