import { once } from '../../numerics/once';
import type { Span } from '../../numerics/span';
import { type Cells, lookAhead } from './cells';
import { denseDistances, type Distance } from './dense-distance';
import { sparseDistance } from './sparse-distance';

/** A table of all pairs of cells pays if it has no more entries than these. */
const TABLE = { mostCells: 2 ** 11, entriesAlways: 1024, entriesARow: 2 };
/** The padding between its runs may be this many times the rows. */
const MOST_PADDING = 3;

/** At `count` shifts from `first` on. NaN where no pair exists. */
export type Distances = (
  future: Int32Array,
  runs: Span[],
  shifts: { first: number; count: number },
  progress?: (fraction: number) => void,
) => number[];

/**
 * Half the L1 distance between the joint histogram of (past at t, future at t + shift) and the product of the
 * marginal with itself. Both sum to 1, so this is the mass by which occupied cells exceed the product.
 */
export function distancesFrom(past: Cells): Distances {
  const { length } = past.ids;
  const tableFits =
    past.count < TABLE.mostCells &&
    past.count ** 2 <= Math.max(TABLE.entriesAlways, TABLE.entriesARow * length);
  const sparse = once(() => ({ distance: sparseDistance(past), later: new Int32Array(length) }));
  return (future, runs, { first, count }, progress) => {
    const last = Math.min(first + count, length);
    const measureAll = (distance: Distance): number[] =>
      Array.from({ length: count }, (_, i) => {
        progress?.(i / count);
        return first + i < last ? distance(first + i) : NaN;
      });
    if (tableFits && (runs.length - 1) * last <= MOST_PADDING * length)
      return denseDistances(past, future, runs, count, last, measureAll);
    const { distance, later } = sparse();
    return measureAll((shift) => distance(lookAhead({ ...past, ids: future }, shift, runs, later)));
  };
}
