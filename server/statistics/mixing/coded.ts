import { excerptRuns } from '../series/excerpt';
import type { Run } from '../series/series';

export const MISSING = 255;

/** A series cut into a few dozen classes, in order of value. */
export interface Coded {
  codes: Uint8Array;
  runs: Run[];
  n: number;
  /** The mean normal score of each class. */
  centres: Float64Array;
  shares: Float64Array;
  /** Each class is a single value. */
  discrete: boolean;
  unordered: boolean;
}

const STRETCHES = 4;

/** About `rows` rows, as a few long stretches spread over the series. */
export function excerpt(coded: Coded, rows: number): Coded {
  if (coded.n <= 1.25 * rows) return coded;
  const total = coded.codes.length;
  const length = Math.floor(((rows / coded.n) * total) / STRETCHES);
  const codes = new Uint8Array(length * STRETCHES);
  const stretches = Array.from({ length: STRETCHES }, (_, k) => {
    const start = Math.floor((k * (total - length)) / (STRETCHES - 1));
    return { start, end: start + length };
  });
  stretches.forEach(({ start, end }, k) => codes.set(coded.codes.subarray(start, end), k * length));
  let n = 0;
  for (let t = 0; t < codes.length; t++) if (codes[t] !== MISSING) n++;
  return n < rows / 4 ? coded : { ...coded, codes, runs: excerptRuns(coded.runs, stretches), n };
}

/** Merges neighbouring classes into at most `count` of about equal share, and returns each one's new code. */
export function coarseCodes({ shares }: Coded, count: number): { of: Uint8Array; size: number } {
  const of = new Uint8Array(MISSING + 1).fill(MISSING);
  let below = 0;
  let previous = -1;
  let size = 0;
  shares.forEach((share, code) => {
    const quantile = (below += share) - share / 2;
    const target = shares.length <= count ? code : Math.floor(quantile * count);
    if (target !== previous) size++;
    [of[code], previous] = [size - 1, target];
  });
  return { of, size };
}
