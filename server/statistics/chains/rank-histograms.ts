import { groupIndices } from '../groups/within';
import { rankingOf, tieEnd } from '../numerics/ranks';
import { groupSpans, type Series } from '../series/series';

/**
 * For each chain, the share of its draws in each of `bins` equal ranges of the ranks among all chains (Vehtari et al.
 * 2021, §4.5). A tied draw is spread over all the ranks of its tie, so chains that agree are flat for any law.
 */
export function rankHistograms(series: Series, bins: number): Float64Array[] {
  const spans = groupSpans(series);
  const chainAt = groupIndices(spans);
  const ranking = rankingOf(series.values);
  const { order } = ranking;
  const histograms = spans.map(() => new Float64Array(bins));
  const draws = new Float64Array(spans.length);
  const width = order.length / bins;
  for (let start = 0, end: number; start < order.length; start = end) {
    end = tieEnd(ranking, start);
    for (let rank = start; rank < end; rank++) draws[chainAt[order[rank]]]++;
    for (let bin = Math.floor(start / width); bin < bins && bin * width < end; bin++) {
      const share = (Math.min(end, (bin + 1) * width) - Math.max(start, bin * width)) / (end - start);
      for (let rank = start; rank < end; rank++) histograms[chainAt[order[rank]]][bin] += share;
    }
  }
  return histograms.map((counts, chain) => counts.map((count) => count / (draws[chain] || 1)));
}
