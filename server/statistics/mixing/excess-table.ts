import { withFewCategories } from '../series/categories';
import { countPresent, type Series } from '../series/series';
import { binned, cellShares } from './histogram/cells';

/** More would be too small to see in the map. */
const MOST_BINS = 12;
/** With so many, a cell's noise is about a quarter of its count. */
const PAIRS_A_CELL = 15;
/** The largest of a hundred or so cells of noise is about this many standard errors. */
const LARGEST_NOISE = 2.5;

export interface ExcessTable {
  /** The values that each bin holds. */
  bins: { low: number; high: number }[];
  /** `excess[past][future]`, in probability. */
  excess: number[][];
  /** About the largest cell that noise alone would give. */
  noise: number;
}

/** Joint minus product of the marginals at one lag, on bins of equal count. */
export function excessTable(series: Series, lag: number): ExcessTable {
  const bins = Math.max(2, Math.min(MOST_BINS, Math.floor(Math.sqrt(countPresent(series) / PAIRS_A_CELL))));
  const cells = binned(withFewCategories(series, MOST_BINS), bins, 'quantile');
  const { ids, count } = cells;
  const lows = new Float64Array(count).fill(Infinity);
  const highs = new Float64Array(count).fill(-Infinity);
  const joint = Array.from({ length: count }, () => new Float64Array(count));
  let pairs = 0;
  for (const { start, end } of series.runs) {
    for (let t = start; t < end; t++) {
      if (ids[t] === count) continue;
      lows[ids[t]] = Math.min(lows[ids[t]], series.values[t]);
      highs[ids[t]] = Math.max(highs[ids[t]], series.values[t]);
      if (t + lag >= end || ids[t + lag] === count) continue;
      joint[ids[t]][ids[t + lag]]++;
      pairs++;
    }
  }
  const shares = cellShares(cells);
  const used = [...shares.keys()].filter((cell) => shares[cell] > 0);
  const largest = Math.min(0.5, Math.max(...shares));
  return {
    bins: used.map((cell) => ({ low: lows[cell], high: highs[cell] })),
    excess: used.map((past) =>
      used.map((future) => (pairs ? joint[past][future] / pairs - shares[past] * shares[future] : 0)),
    ),
    noise: (LARGEST_NOISE * largest * (1 - largest)) / Math.sqrt(Math.max(1, pairs)),
  };
}
