import { max, min } from 'd3-array';
import { summarise } from '../numerics/summary';
import { groupSpans, type Series } from '../series/series';
import { trimmedGroups } from './split';

/** In half-ranges of the later draws. A draw from the same law lies so far out about once in as many runs as it has draws. */
export const FAR_START = 2;
/** The range of fewer draws says little of their law. */
const FEWEST_LATER_DRAWS = 50;

/**
 * How far the farthest chain starts from the second halves of all chains, and the rows until each far one has
 * crossed their mean. Ranks hide this: the first few draws are the largest, whether by a little or by miles.
 */
export function farthestStart(series: Series): { distance: number; rows: number } | null {
  const { values } = series;
  const origins = groupSpans(series);
  const chains = trimmedGroups(series)
    .map(({ start, end }, index) => {
      const middle = (start + end) >> 1;
      return { start, middle, origin: origins[index].start, later: summarise(values.subarray(middle, end)) };
    })
    .filter(({ later }) => later.count >= FEWEST_LATER_DRAWS);
  const lowest = min(chains, ({ later }) => later.min)!;
  const highest = max(chains, ({ later }) => later.max)!;
  if (!(highest > lowest) || series.levels) return null;
  let farthest = 0;
  let rows = 0;
  for (const { start, middle, origin, later } of chains) {
    const distance = Math.abs(2 * values[start] - lowest - highest) / (highest - lowest);
    farthest = Math.max(farthest, distance);
    if (distance <= FAR_START) continue;
    const side = Math.sign(values[start] - later.mean);
    const crossing = values.subarray(start, middle).findIndex((value) => side * (value - later.mean) <= 0);
    rows = Math.max(rows, (crossing < 0 ? middle : start + crossing) - origin);
  }
  return { distance: farthest, rows };
}
