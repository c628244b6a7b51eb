import type { DependenceMap } from '../reports/mixing';
import { formatNumber } from '../reports/wording';
import { countPresent, type Series } from '../series/series';
import { binned, cellShares } from './histogram/cells';

const MOST_BINS = 12;

/** Joint minus product of the marginals at one lag, on bins of equal count. */
export function dependenceMap(series: Series, lag: number): DependenceMap {
  const bins = Math.max(2, Math.min(MOST_BINS, Math.floor(Math.sqrt(countPresent(series) / 15))));
  // Categories are listed commonest first, so the rare ones share the last bin.
  const values = series.levels ? series.values.map((value) => Math.min(value, MOST_BINS - 1)) : series.values;
  const cells = binned({ ...series, values }, bins, 'quantile');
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
  const label = (low: number, high: number): string => {
    if (series.levels) return low === high ? series.levels[low] : 'others';
    return low === high ? formatNumber(low) : `${formatNumber(low)} to ${formatNumber(high)}`;
  };
  const largest = Math.max(...shares);
  return {
    lag,
    labels: used.map((cell) => label(lows[cell], highs[cell])),
    excess: used.map((past) =>
      used.map((future) => (pairs ? joint[past][future] / pairs - shares[past] * shares[future] : 0)),
    ),
    noise: (2.5 * Math.min(0.5, largest) * (1 - Math.min(0.5, largest))) / Math.sqrt(Math.max(1, pairs)),
  };
}
