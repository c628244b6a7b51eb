import { solvePositive } from '../../numerics/solve-positive';
import { bicPenalty } from '../candidate';
import type { Correlogram } from './burg';
import { rootsWithin, slowestRoot } from './linear-model';

/** Covers a year of weeks. Later lags are left to the search for a correlation peak. */
export const MAX_AR_ORDER = 56;
/** Rows that each lag of the order needs. */
const ROWS_A_LAG = 8;
const MOST_SPARSE_ROUNDS = 8;

export interface Autoregression {
  ar: number[];
  price: number;
}

const highestOrder = ({ correlations, n }: Correlogram): number =>
  Math.min(MAX_AR_ORDER, Math.max(1, (correlations.length - 1) >> 1), Math.ceil(n / ROWS_A_LAG));

/** The AR(p) with the best Schwarz criterion, by the Levinson–Durbin recursion. */
export function fullAutoregression(correlogram: Correlogram): Autoregression & { unexplained: number } {
  const { correlations, n } = correlogram;
  const edge = slowestRoot(n);
  let ar: number[] = [];
  let gain = 0;
  let best = { ar, price: 0, unexplained: 1, evidence: -Infinity };
  for (let order = 1, variance = 1; order <= highestOrder(correlogram); order++) {
    const previous = ar;
    const raw = previous.reduce((sum, c, i) => sum - c * correlations[order - 1 - i], correlations[order]);
    const partial = Math.max(-edge, Math.min(edge, raw / variance));
    if (order > 1 && Math.abs(partial) === edge) break;
    ar = [...previous.map((c, i) => c - partial * previous[order - 2 - i]), partial];
    variance *= 1 - partial * partial;
    gain -= 0.5 * n * Math.log1p(-partial * partial);
    const price = bicPenalty(order, n);
    if (gain - price > best.evidence) best = { ar, price, unexplained: variance, evidence: gain - price };
  }
  return best;
}

/** An autoregression on a few lags, chosen one at a time, as seasons need. Naming lag k costs 2·log k more. */
export function sparseAutoregression(correlogram: Correlogram): Autoregression {
  const { correlations, n } = correlogram;
  const fit = (lags: number[]): Autoregression & { lags: number[]; evidence: number } => {
    const targets = lags.map((lag) => correlations[lag]);
    const weights = solvePositive((i, j) => correlations[Math.abs(lags[i] - lags[j])], targets);
    if (!weights) return { ar: [], price: 0, lags, evidence: -Infinity };
    const variance = weights.reduce((rest, weight, i) => rest - weight * targets[i], 1);
    const ar = new Array<number>(Math.max(0, ...lags)).fill(0);
    lags.forEach((lag, i) => (ar[lag - 1] = weights[i]));
    const besideAnother = (lag: number): boolean => lags.includes(lag - 1);
    const price = lags.reduce(
      (sum, lag) => sum + bicPenalty(1, n) + (besideAnother(lag) ? 0 : 2 * Math.log(lag)),
      0,
    );
    return { ar, price, lags, evidence: variance > 0 ? -0.5 * n * Math.log(variance) - price : -Infinity };
  };

  const everyLag = Array.from({ length: highestOrder(correlogram) }, (_, i) => i + 1);
  let best = { ar: [] as number[], price: 0, lags: [] as number[], evidence: 0 };
  for (let round = 0; round < MOST_SPARSE_ROUNDS; round++) {
    const { lags } = best;
    // A season multiplies the short-lag part, which brings the next lag in with it.
    const moves = everyLag.flatMap((lag) => {
      if (lags.includes(lag)) return lags.length > 1 ? [lags.filter((other) => other !== lag)] : [];
      const withNext = lags.includes(1) && lag < everyLag.length && !lags.includes(lag + 1);
      return withNext
        ? [
            [...lags, lag],
            [...lags, lag, lag + 1],
          ]
        : [[...lags, lag]];
    });
    for (const move of moves) {
      const next = fit(move);
      if (next.evidence > best.evidence && rootsWithin(next.ar, slowestRoot(n))) best = next;
    }
    if (best.lags === lags) break;
  }
  return best;
}
