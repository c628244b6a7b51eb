import { once } from '../../numerics/once';
import { summarise } from '../../numerics/summary';
import { extentOf } from '../../numerics/survey';
import { longestRun, type Run } from '../../series/series';
import type { Centred, Correlogram } from '../gaussian/burg';
import { correlogram } from '../gaussian/correlogram';

/** A long series as the means of consecutive batches of rows, in which slow movements stand out. */
export interface BatchMeans {
  /** Centred; NaN where a batch is mostly missing. */
  means: Float64Array;
  rowsPerBatch: number;
  /** The variance of the means. The rows' own is 1. */
  variance: number;
  correlogram(): Correlogram;
}

/** Enough to place a shift to a thousandth of the series, and few enough to fit models to at no cost. */
const MOST_BATCHES = 1024;
/** Groups at least this long are laid over each other, so that what they share in time shows. */
const OVERLAY_FROM = 40;
/** Of the fullest batch's rows. The mean of fewer is much noisier than the rest, and counts as missing. */
const LEAST_FILL = 1 / 3;

function sumOver(values: Float64Array | Uint8Array, from: number, to: number): number {
  let sum = 0;
  for (let t = from; t < to; t++) sum += values[t];
  return sum;
}

export function batchMeansOf({ values, present }: Centred, groups: Run[]): BatchMeans {
  const spans =
    values.length / groups.length >= OVERLAY_FROM ? groups : [{ start: 0, end: values.length, group: 0 }];
  const widest = longestRun(spans);
  const longest = widest.end - widest.start;
  const rowsPerBatch = Math.ceil(longest / MOST_BATCHES);
  const means = new Float64Array(Math.ceil(longest / rowsPerBatch));
  const counts = new Float64Array(means.length);
  for (const { start, end } of spans) {
    for (let from = start, batch = 0; from < end; from += rowsPerBatch, batch++) {
      const to = Math.min(end, from + rowsPerBatch);
      means[batch] += sumOver(values, from, to);
      counts[batch] += present ? sumOver(present, from, to) : to - from;
    }
  }
  const enough = extentOf(counts).max * LEAST_FILL;
  for (let batch = 0; batch < means.length; batch++)
    means[batch] = counts[batch] >= enough ? means[batch] / counts[batch] : NaN;
  const { count, mean, sd } = summarise(means);
  for (let batch = 0; batch < means.length; batch++) means[batch] -= mean;
  const variance = count > 1 ? (sd * sd * (count - 1)) / count : 0;
  return { means, rowsPerBatch, variance, correlogram: once(() => correlogramOf(means)) };
}

/** Of centred values with NaN for the missing. */
export function correlogramOf(values: Float64Array): Correlogram {
  const filled = new Float64Array(values.length);
  const present = new Uint8Array(values.length);
  let n = 0;
  for (let t = 0; t < values.length; t++) {
    if (Number.isNaN(values[t])) continue;
    filled[t] = values[t];
    present[t] = 1;
    n++;
  }
  const runs = [{ start: 0, end: values.length, group: 0 }];
  return correlogram({ values: filled, present: n < values.length ? present : null, runs, n });
}
