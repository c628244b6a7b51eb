import { laggedProducts } from '../numerics/autocovariance';
import { summarise } from '../numerics/summary';
import { FEWEST_PAIRS, presenceOf } from './holes';
import type { Series } from './series';

/**
 * Σ x(t)·x(t + lag) of the standardised values. Sums that lost pairs to missing values are scaled up to
 * the number of pairs that an unbroken series of as many values has.
 */
export function autocovarianceSums(
  { values, runs }: Series,
  maxLag: number,
  { count: n, mean, sd } = summarise(values),
): Float64Array {
  const sums = laggedProducts(
    values,
    runs.map(({ start, end }) => ({ start, end, mean })),
    maxLag,
    sd,
  );
  if (n === values.length) return sums;
  const pairs = laggedProducts(presenceOf(values), runs, maxLag);
  // Lags with hardly any pairs are drawn towards 0.
  return sums.map((sum, lag) => (sum * Math.max(0, n - lag)) / Math.max(pairs[lag], FEWEST_PAIRS * n));
}

/** The usual sample autocorrelation at lags 1 to `maxLag`. `known` holds sums that were computed before. */
export function autocorrelation(series: Series, maxLag: number, known?: Float64Array): number[] {
  const sums = known && known.length > maxLag ? known : autocovarianceSums(series, maxLag);
  return Array.from(sums.subarray(1, maxLag + 1), (sum) => Math.max(-1, Math.min(1, sum / sums[0])) || 0);
}
