import { longestRun, type Run } from '../../series/series';
import type { Centred } from '../gaussian/burg';

/** A long series as the means of consecutive batches of rows, in which slow movements stand out. */
export interface BatchMeans {
  /** Centred; NaN where a batch is mostly missing. */
  means: Float64Array;
  rowsPerBatch: number;
  /** The variance of the means. The rows' own is 1. */
  variance: number;
}

/** Enough to place a shift to a thousandth of the series, and few enough to fit models to at no cost. */
const MOST_BATCHES = 1024;
/** Groups at least this long are laid over each other, so that what they share in time shows. */
const OVERLAY_FROM = 40;
/** Of the fullest batch's rows. The mean of fewer is much noisier than the rest, and counts as missing. */
const LEAST_FILL = 1 / 3;

export function batchMeansOf({ values, present }: Centred, groups: Run[]): BatchMeans {
  const spans =
    values.length / groups.length >= OVERLAY_FROM ? groups : [{ start: 0, end: values.length, group: 0 }];
  const widest = longestRun(spans);
  const longest = widest.end - widest.start;
  const rowsPerBatch = Math.ceil(longest / MOST_BATCHES);
  const [sums, counts] = [0, 0].map(() => new Float64Array(Math.ceil(longest / rowsPerBatch)));
  for (const { start, end } of spans) {
    for (let from = start, batch = 0; from < end; from += rowsPerBatch, batch++) {
      for (let t = from, to = Math.min(end, from + rowsPerBatch); t < to; t++) {
        sums[batch] += values[t];
        counts[batch] += present ? present[t] : 1;
      }
    }
  }
  const enough = Math.max(...counts) * LEAST_FILL;
  const means = sums.map((sum, batch) => (counts[batch] >= enough ? sum / counts[batch] : NaN));
  const kept = means.filter((mean) => !Number.isNaN(mean));
  const centre = kept.reduce((sum, mean) => sum + mean) / kept.length;
  const variance = kept.reduce((sum, mean) => sum + (mean - centre) ** 2, 0) / kept.length;
  return { means: means.map((mean) => mean - centre), rowsPerBatch, variance };
}

/** Values with NaN for the missing, in the form that `correlogram` takes. */
export function asCentred(values: Float64Array): Centred {
  const present = Uint8Array.from(values, (value) => Number(!Number.isNaN(value)));
  const n = present.reduce((sum, flag) => sum + flag, 0);
  const runs = [{ start: 0, end: values.length, group: 0 }];
  return { values: values.map((value) => value || 0), present: n < values.length ? present : null, runs, n };
}
