// A forecast is tested as it will be used: fitted up to a row, and run from the very next ones. So these folds have
// no gap to plan, unlike those of cross-validation in blocks/folds.ts, and they cover only the latest rows.
import { range } from 'd3-array';
import { scattered } from '../regression/design';

/** A model is fitted to the rows before `end`, and forecasts from each origin, the last position that it may see. */
export interface ForecastFold {
  end: number;
  origins: Int32Array;
}

const FOLDS = 3;
/** Enough to fit a drift. */
const FEWEST_TRAINING_ROWS = 6;
export const FEWEST_VALUES = FEWEST_TRAINING_ROWS + 2;
/** Enough rows for many separate forecasts are held out, but most are left for training. */
const HELD_OUT = { leastShare: 0.2, mostShare: 0.4, horizons: 100, rows: 2000 };
const ORIGINS = { fewest: 48, forecasts: 3000 };

/** How many values before the end of a series each fold's training stops, and last 0, for the forecast itself. */
export function foldDepths(length: number, steps: number, period: number): number[] {
  // Where it can, the first fold keeps a cycle and a half, without which no seasonal model could be tried.
  const spare = Math.max(HELD_OUT.leastShare * length, length - 1.5 * period - 2);
  const heldOut = Math.min(
    spare,
    HELD_OUT.mostShare * length,
    length - FEWEST_TRAINING_ROWS,
    Math.max(HELD_OUT.rows, HELD_OUT.horizons * steps),
  );
  return range(FOLDS, -1, -1).map((left) => Math.ceil((heldOut * left) / FOLDS));
}

/** `present` holds the positions of the values. Depths count those, so that no fold falls into a hole. */
export function foldsOf(present: Int32Array, depths: number[], steps: number): ForecastFold[] {
  const each = Math.ceil(Math.max(ORIGINS.fewest, ORIGINS.forecasts / steps) / FOLDS);
  return depths.map((depth, k) => {
    const last = present.length - 1 - depth;
    const width = k < FOLDS ? depth - depths[k + 1] : 1;
    const count = Math.min(each, width);
    const offsets = range(count).map((i) => Math.floor(((i + scattered(i)) * width) / count));
    return {
      end: present[last] + 1,
      origins: Int32Array.from(new Set(offsets), (offset) => present[last + offset]),
    };
  });
}
