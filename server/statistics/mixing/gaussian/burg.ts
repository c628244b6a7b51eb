import { laggedProducts } from '../../numerics/autocovariance';
import type { Span } from '../../numerics/span';
import { sumsAbout } from '../../numerics/survey';
import { FEWEST_PAIRS } from '../../series/holes';
import type { Run } from '../../series/series';

/** Centred values in which a missing one is 0, and marked by a 0 in `present`. */
export interface Centred {
  values: Float64Array;
  /** Null when nothing is missing. */
  present: Uint8Array | null;
  runs: Run[];
  n: number;
}

export interface Correlogram {
  /** From lag 0 to a lag by which the correlations have died away, or as far as the data allows. */
  correlations: Float64Array;
  /** How many rows' worth of neighbouring pairs lie behind it. */
  n: number;
}

/**
 * Each correlation is 2·Σxy / Σ(x² + y²) over the pairs, as in Burg's method. Unlike the usual estimate it is
 * not pulled down by the ends of runs, which matters close to 1. Lags with hardly any pairs are drawn towards 0.
 * Nothing may be missing.
 */
export function burgCorrelations(
  { values, runs }: { values: Float64Array; runs: Span[] },
  maxLag: number,
): Float64Array {
  const energy = new Float64Array(maxLag + 1);
  for (const { start, end } of runs) {
    let sum = 2 * sumsAbout(values.subarray(start, end), 0, 1).squares;
    for (let lag = 0; lag <= maxLag && lag < end - start; lag++) {
      energy[lag] += sum;
      sum -= values[start + lag] ** 2 + values[end - 1 - lag] ** 2;
    }
  }
  return laggedProducts(values, runs, maxLag).map((sum, lag) =>
    energy[lag] > 0 ? (2 * sum) / Math.max(energy[lag], FEWEST_PAIRS * energy[0]) : Number(lag === 0),
  );
}
