import { cumsum } from 'd3-array';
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
/** A series up to this many times the rows wanted is kept whole, as is one whose stretches hold under this share of them. */
const KEPT_WHOLE = { longer: 1.25, emptier: 1 / 4 };

/** About `rows` rows, as a few long stretches spread over the series. */
export function excerpt(coded: Coded, rows: number): Coded {
  if (coded.n <= KEPT_WHOLE.longer * rows) return coded;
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
  return n < KEPT_WHOLE.emptier * rows
    ? coded
    : { ...coded, codes, runs: excerptRuns(coded.runs, stretches), n };
}

/** For each class, the share of rows below its middle. */
export function midQuantiles({ shares }: Coded): Float64Array {
  return cumsum(shares).map((upTo, code) => upTo - shares[code] / 2);
}

/** Merges neighbouring classes into at most `count` of about equal share, and returns each one's new code. */
export function coarseCodes(coded: Coded, count: number): { of: Uint8Array; size: number } {
  const of = new Uint8Array(MISSING + 1).fill(MISSING);
  const targets = midQuantiles(coded).map((quantile, code) =>
    coded.shares.length <= count ? code : Math.floor(quantile * count),
  );
  const used = [...new Set(targets)];
  of.set(targets.map((target) => used.indexOf(target)));
  return { of, size: used.length };
}
