import type { Span } from '../numerics/span';
import { summarise } from '../numerics/summary';
import { groupSpans, type Series } from '../series/series';

/** Each group between its first and last value. */
export function trimmedGroups(series: Series): Span[] {
  return groupSpans(series).map((span) => {
    let { start, end } = span;
    while (start < end && Number.isNaN(series.values[start])) start++;
    while (start < end && Number.isNaN(series.values[end - 1])) end--;
    return { start, end };
  });
}

/** Each chain's two halves. The middle value of an odd count is left out. */
export function halves(series: Series): Span[] {
  return trimmedGroups(series).flatMap(({ start, end }) => {
    const half = (end - start) >> 1;
    return [
      { start, end: start + half },
      { start: end - half, end },
    ];
  });
}

export interface Variances {
  /** The parts that hold values, with their means. */
  parts: (Span & { mean: number })[];
  n: number;
  within: number;
  /** The estimate of the whole variance, which is too high until the chains have mixed. */
  pooled: number;
}

/** The variances are of the values in multiples of `unit`, which keeps extreme scales from overflowing. */
export function variances(values: Float64Array, spans: Span[], unit = 1): Variances {
  const parts = spans
    .map(({ start, end }) => {
      const { count, mean, sd } = summarise(values.subarray(start, end));
      return { start, end, count, mean, sd };
    })
    .filter(({ count }) => count > 1);
  const n = parts.reduce((sum, { count }) => sum + count, 0);
  const squares = parts.reduce((sum, { count, sd }) => sum + (count - 1) * (sd / unit) ** 2, 0);
  const centre = parts.reduce((sum, { count, mean }) => sum + (count / n) * mean, 0);
  const spread = parts.reduce((sum, { count, mean }) => sum + count * ((mean - centre) / unit) ** 2, 0) / n;
  const between = parts.length > 1 ? (spread * parts.length) / (parts.length - 1) : 0;
  return { parts, n, within: squares / (n - parts.length), pooled: squares / n + between };
}
