import { type Dense, eigenpairs, stacked, times, timesTransposed } from '../../numerics/matrix';

export interface CanonicalPairs {
  /** Largest first. */
  correlations: number[];
  /** For the past and the future: the features' weights in one variate after another. */
  weights: Float64Array[];
}

/**
 * Canonical correlation analysis, given each side's whitening. It keeps the first pair, and up to `most` in all
 * that correlate above `least`.
 */
export function canonicalPairs(
  cross: Dense,
  [past, future]: Dense[],
  least: number,
  most: number,
): CanonicalPairs {
  // The singular vectors of this matrix, by way of its square: the digits lost are those of pairs too weak to keep.
  const white = timesTransposed(past, timesTransposed(future, cross));
  const kept = eigenpairs(timesTransposed(white, white)).filter(
    ({ value }, k) => k === 0 || (k < most && value > least * least),
  );
  const correlations = kept.map(({ value }) => Math.sqrt(Math.max(0, value)));
  const left = stacked(kept.map(({ vector }) => vector));
  const right = times(left, white);
  correlations.forEach((rho, k) => {
    if (rho > 0) for (let j = 0; j < right.columns; j++) right.entries[k * right.columns + j] /= rho;
  });
  return { correlations, weights: [times(left, past).entries, times(right, future).entries] };
}
