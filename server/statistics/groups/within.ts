import { seededUniform } from '../numerics/random';
import type { Span } from '../numerics/span';
import { summarise } from '../numerics/summary';
import { groupSpans, type Series } from '../series/series';
import { withSamplingLevels } from './sampling-levels';

/** The index of the span that holds each position. */
export function groupIndices(spans: Span[]): Uint32Array {
  const groupAt = new Uint32Array(spans.at(-1)!.end);
  spans.forEach(({ start, end }, index) => groupAt.fill(index, start, end));
  return groupAt;
}

/**
 * Gives each group a fresh normal sample, arranged in the order of its own values. Independent rows thus become
 * independent normals exactly, whatever the groups' laws and lengths; fixed scores for the ranks would be drawn
 * without replacement. `order` lists the positions by value, and `quantiles` are as many normal scores.
 */
export function randomisedRanks(order: Uint32Array, quantiles: Float64Array, spans: Span[]): Float64Array {
  const groupAt = groupIndices(spans);
  const uniform = seededUniform(4);
  const spacing = (): number => -Math.log(1 - uniform());
  // Running sums of exponential spacings, over their total, are uniform order statistics.
  const totals = new Float64Array(spans.length);
  const values = new Float64Array(groupAt.length).fill(NaN);
  for (const position of order) {
    totals[groupAt[position]] += spacing();
    values[position] = totals[groupAt[position]];
  }
  spans.forEach(({ start, end }, index) => {
    const scale = quantiles.length / (totals[index] + spacing());
    for (let t = start; t < end; t++)
      if (!Number.isNaN(values[t])) values[t] = quantiles[Math.floor(values[t] * scale)];
  });
  return values;
}

/** Each group with mean 0 and standard deviation 1, or all 0 if it is constant. Holes stay holes. */
export function zScoresByGroup(series: Series): Float64Array {
  const values = series.values.slice();
  for (const { start, end } of groupSpans(series)) {
    const { mean, sd } = summarise(values.subarray(start, end));
    for (let t = start; t < end; t++) values[t] = (values[t] - mean) / (sd || 1);
  }
  return values;
}

/** Tickers or sensors at different levels would otherwise pass for one series with an endless memory. */
export function standardisedByGroup(series: Series): Series {
  return { ...series, values: withSamplingLevels(zScoresByGroup(series), groupSpans(series)) };
}
