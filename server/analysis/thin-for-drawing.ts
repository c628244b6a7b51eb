import type { Span } from '../statistics/numerics/span';

const BUCKETS = 500;

/** The positions of the lowest and the highest value in a span, in order. None if all are missing. */
function extremesOf(values: Float64Array, start: number, end: number): number[] {
  let lowest = -1;
  let highest = -1;
  let low = Infinity;
  let high = -Infinity;
  for (let t = start; t < end; t++) {
    if (values[t] < low) {
      low = values[t];
      lowest = t;
    }
    if (values[t] > high) {
      high = values[t];
      highest = t;
    }
  }
  if (lowest === highest) return lowest < 0 ? [] : [lowest];
  return [Math.min(lowest, highest), Math.max(lowest, highest)];
}

/** The points to draw of the runs: each bucket's lowest and highest value, in order. A null value breaks the line. */
export function thinnedForDrawing(
  values: Float64Array,
  runs: Span[],
): { positions: number[]; y: (number | null)[] } {
  const whole = { start: runs[0].start, end: runs.at(-1)!.end };
  const length = whole.end - whole.start;
  const width = length <= 2 * BUCKETS ? 1 : Math.ceil(length / BUCKETS);
  const positions: number[] = [];
  const y: (number | null)[] = [];
  const markBreak = (): void => {
    if (y.length === 0 || y.at(-1) === null) return;
    positions.push(positions.at(-1)!);
    y.push(null);
  };
  // Breaks closer together than a bucket could not be seen.
  for (const { start, end } of runs.length > BUCKETS ? [whole] : runs) {
    markBreak();
    for (let from = start; from < end; from += width) {
      const extremes = extremesOf(values, from, Math.min(end, from + width));
      if (extremes.length === 0) markBreak();
      positions.push(...extremes);
      y.push(...extremes.map((t) => values[t]));
    }
  }
  return { positions, y };
}
