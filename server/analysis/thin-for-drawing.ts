import type { Span } from '../statistics/numerics/span';

const BUCKETS = 500;

/** The positions to draw: each bucket's lowest and highest value, in order. −1 marks a break. */
export function positionsToDraw(values: Float64Array, runs: Span[]): number[] {
  const width = Math.ceil(values.length / BUCKETS / 2) === 1 ? 1 : Math.ceil(values.length / BUCKETS);
  // Breaks closer together than a bucket could not be seen.
  const spans = runs.length > BUCKETS ? [{ start: 0, end: values.length }] : runs;
  const positions: number[] = [];
  const markBreak = (): void => void (positions.length && positions.at(-1) !== -1 && positions.push(-1));
  for (const { start, end } of spans) {
    markBreak();
    for (let from = start; from < end; from += width) {
      let lowest = -1;
      let highest = -1;
      let low = Infinity;
      let high = -Infinity;
      for (let t = from, to = Math.min(end, from + width); t < to; t++) {
        if (values[t] < low) low = values[(lowest = t)];
        if (values[t] > high) high = values[(highest = t)];
      }
      if (lowest < 0) markBreak();
      else if (lowest === highest) positions.push(lowest);
      else positions.push(Math.min(lowest, highest), Math.max(lowest, highest));
    }
  }
  return positions;
}
