import { longestRun, type Run } from '../../series/series';
import type { Centred } from '../gaussian/burg';

/** A long series boiled down to block means, in which slow movements stand out. */
export interface Outline {
  means: Float64Array;
  rowsPerCell: number;
  /** The variance of the means. The rows' own is 1. */
  variance: number;
}

const MAX_CELLS = 1024;
/** Groups at least this long are laid over each other, so that what they share in time shows. */
const OVERLAY_FROM = 40;

export function outlineOf({ values, present }: Centred, groups: Run[]): Outline {
  const spans =
    values.length / groups.length >= OVERLAY_FROM ? groups : [{ start: 0, end: values.length, group: 0 }];
  const widest = longestRun(spans);
  const longest = widest.end - widest.start;
  const rowsPerCell = Math.ceil(longest / MAX_CELLS);
  const [sums, counts] = [0, 0].map(() => new Float64Array(Math.ceil(longest / rowsPerCell)));
  for (const { start, end } of spans) {
    for (let from = start, cell = 0; from < end; from += rowsPerCell, cell++) {
      for (let t = from, to = Math.min(end, from + rowsPerCell); t < to; t++) {
        sums[cell] += values[t];
        counts[cell] += present ? present[t] : 1;
      }
    }
  }
  // A cell with few rows is much noisier than the rest, and counts as missing.
  const enough = Math.max(...counts) / 3;
  const means = sums.map((sum, cell) => (counts[cell] >= enough ? sum / counts[cell] : NaN));
  const kept = means.filter((mean) => !Number.isNaN(mean));
  const centre = kept.reduce((sum, mean) => sum + mean) / kept.length;
  const variance = kept.reduce((sum, mean) => sum + (mean - centre) ** 2, 0) / kept.length;
  return { means: means.map((mean) => mean - centre), rowsPerCell, variance };
}

/** Values with NaN for the missing, in the form that `correlogram` takes. */
export function asCentred(values: Float64Array): Centred {
  const present = Uint8Array.from(values, (value) => Number(!Number.isNaN(value)));
  const n = present.reduce((sum, flag) => sum + flag, 0);
  const runs = [{ start: 0, end: values.length, group: 0 }];
  return { values: values.map((value) => value || 0), present: n < values.length ? present : null, runs, n };
}
