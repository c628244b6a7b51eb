import { seededUniform } from '../numerics/random';
import { normalScoreTable, rankingOf } from '../numerics/ranks';
import { sortedSample } from './arrays';

/** Subtracting a fit from more equal values than this would leave a copy of the fit in the remainder. */
const HEAVY_TIES = 0.1;
/** Rows are ranked among this many with a like fitted value, in at most so many strata. */
const STRATA = { rows: 60, most: 64 };

export function hasHeavyTies(values: Float64Array): boolean {
  const sample = sortedSample(values);
  const reach = Math.ceil(HEAVY_TIES * sample.length);
  return sample.some((value, k) => value === sample[k + reach]);
}

/**
 * For counts and zero-heavy columns: the normal score of each value among the rows whose fitted value is about the
 * same, with ties in random order. These are Dunn and Smyth's randomised quantile residuals, without a model.
 */
export function quantileResiduals(values: Float64Array, fitted: Float64Array, seed: number): Float64Array {
  const { order } = rankingOf(fitted.map((value, t) => value + 0 * values[t]));
  const uniform = seededUniform(seed);
  const draws = values.map(() => uniform());
  const strata = Math.max(1, Math.min(STRATA.most, Math.floor(order.length / STRATA.rows)));
  const residuals = new Float64Array(values.length).fill(NaN);
  for (let stratum = 0; stratum < strata; stratum++) {
    const rows = order
      .subarray(
        Math.round((stratum * order.length) / strata),
        Math.round(((stratum + 1) * order.length) / strata),
      )
      .sort((a, b) => values[a] - values[b] || draws[a] - draws[b]);
    const scores = normalScoreTable(rows.length);
    rows.forEach((row, rank) => (residuals[row] = scores[rank]));
  }
  return residuals;
}
