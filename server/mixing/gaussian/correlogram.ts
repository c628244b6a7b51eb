import { laggedProducts } from '../../numerics/autocovariance';
import { longestRun, type Run } from '../../series/series';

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

const FIRST_REACH = 256;
const LAST_REACH = 2 ** 18;

/** Σ (x² + y²) over the pairs that are present, at each lag. */
function pairEnergy({ values, present, runs }: Centred, maxLag: number): Float64Array {
  if (present) {
    // Three autocovariances give the cross-covariance of x² with the mask, by polarisation.
    const products = (square: number, mask: number): Float64Array =>
      laggedProducts(
        values.map((x, t) => square * x * x + mask * present[t]),
        runs,
        maxLag,
      );
    const [both, squares, masks] = [products(1, 1), products(1, 0), products(0, 1)];
    return both.map((sum, lag) => sum - squares[lag] - masks[lag]);
  }
  const energy = new Float64Array(maxLag + 1);
  for (const { start, end } of runs) {
    let sum = 0;
    for (let t = start; t < end; t++) sum += 2 * values[t] * values[t];
    for (let lag = 0; lag <= maxLag && lag < end - start; lag++) {
      energy[lag] += sum;
      sum -= values[start + lag] ** 2 + values[end - 1 - lag] ** 2;
    }
  }
  return energy;
}

/** Whether the last three quarters hold more than noise, taking the first quarter as the truth (Bartlett). */
function lingers(correlations: Float64Array, n: number): boolean {
  const from = correlations.length >> 2;
  let [nearSum, nearSquares, farSum, farSquares] = [1, 1, 0, 0];
  correlations.forEach((rho, lag) => {
    if (lag >= from) [farSum, farSquares] = [farSum + rho, farSquares + rho * rho];
    else if (lag > 0) [nearSum, nearSquares] = [nearSum + 2 * rho, nearSquares + 2 * rho * rho];
  });
  const count = correlations.length - from;
  const sumNoise = Math.max(1, nearSum) * Math.sqrt(count / n);
  return farSquares / count > (1.5 * nearSquares) / n || farSum > 2 * sumNoise;
}

/**
 * Each correlation is 2·Σxy / Σ(x² + y²) over the pairs present, as in Burg's method. Unlike the usual
 * estimate it is not pulled down by the ends of runs or by missing values, which matters close to 1.
 */
export function correlogram(centred: Centred): Correlogram {
  const { start, end } = longestRun(centred.runs);
  const limit = Math.max(2, Math.min(LAST_REACH, end - start - 1, centred.n >> 1));
  for (let reach = Math.min(FIRST_REACH, limit); ; reach = Math.min(8 * reach, limit)) {
    const energy = pairEnergy(centred, reach);
    const correlations = laggedProducts(centred.values, centred.runs, reach).map((sum, lag) =>
      // Lags with hardly any pairs say nothing, and are drawn towards 0.
      energy[lag] > 0 ? (2 * sum) / Math.max(energy[lag], energy[0] / 50) : 0,
    );
    const paired = Math.min(1, Math.max(...energy.subarray(1, 13)) / energy[0]);
    const n = Math.max(2, centred.n * (centred.present ? paired ** 2 : paired) || 0);
    if (reach === limit || !lingers(correlations, n)) return { correlations, n };
  }
}
