import { extentOf } from '../../numerics/survey';
import { batchMeans } from '../../series/batches';
import { runLoop } from '../loops';
import { circleOf } from '../seasons/cycle';

/**
 * The slow part of a series as batch means, and their cosine transform. Its coefficients are all but independent,
 * for a stationary series and for a random walk alike, so that one likelihood can compare them.
 */
export interface Batches {
  width: number;
  /** The place of each batch that holds a value. Empty ones are closed up, as they would pass for calm. */
  places: Float64Array;
  means: Float64Array;
  /** cos(π·k / 2m) over a whole turn, for m batches. */
  table: Float64Array;
}

const MOST_BATCHES = 512;

export function batchesOf(
  values: Float64Array,
  width = Math.ceil(extentOf(values).count / MOST_BATCHES),
): Batches {
  const all = batchMeans(values, width);
  const places = all.map((mean, batch) => batch + 0 * mean).filter((batch) => batch === batch);
  // Scattered holes leave more batches with a value than the count suggests.
  if (places.length > MOST_BATCHES)
    return batchesOf(values, Math.ceil((width * places.length) / MOST_BATCHES));
  const means = places.map((batch) => all[batch]);
  const table = circleOf(4 * means.length).cos;
  return { width, places, means, table };
}

/** Entry j − 1 is the coefficient of j half waves. */
export function cosineTransform(values: Float64Array, { table }: Batches): Float64Array {
  const m = values.length;
  return runLoop('cosineTransform', { inputs: [values, table], results: [m - 1], scratch: [m] })[0];
}

export function inverseTransform(coefficients: Float64Array, { means, table }: Batches): Float64Array {
  return runLoop('inverseTransform', { inputs: [coefficients, table], results: [means.length] })[0];
}
