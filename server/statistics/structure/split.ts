import type { Season, Structure } from './structure';

/** A series taken apart. Each array has one number a position, on the log scale where logs were taken. */
export interface Split {
  structure: Structure;
  /** Null unless logs were taken. */
  logs: Float64Array | null;
  /** Mean, trend and shifts, or the random walk. Null for categories, and where nothing was removed. */
  level: Float64Array | null;
  seasons: { season: Season; values: Float64Array }[];
  /** What the remainder was divided by. */
  spread: Float64Array | null;
  remainder: Float64Array;
  /** The share of the variance that the level and the seasons hold; null for a random walk, which has none. */
  explained: number | null;
  /** The remainder is in normal scores, since the values are categories or often equal. */
  ranked: boolean;
}

/** Where shifts explain more of a column of few values, they are its states and not changes in their shares. */
export const STATES_SHARE = 0.9;
