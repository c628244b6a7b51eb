import { extentOf } from '../../numerics/summary';
import { batchMeans } from '../arrays';
import { turned } from '../seasons/cycle';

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
  const table = new Float64Array(4 * means.length).map((_, k) =>
    Math.cos((Math.PI * k) / (2 * means.length)),
  );
  return { width, places, means, table };
}

/** Entry j − 1 is the coefficient of j half waves. */
export function cosineTransform(values: Float64Array, { table }: Batches): Float64Array {
  const m = values.length;
  // Even cosines are the same read from either end, and odd ones change their sign.
  const halves = [1, -1].map((sign) =>
    values
      .slice(0, (m + 1) >> 1)
      .map(
        (value, batch) =>
          (value - values[0] + sign * (values[m - 1 - batch] - values[0])) / (2 * batch + 1 === m ? 2 : 1),
      ),
  );
  const coefficients = new Float64Array(m - 1);
  for (let j = 1; j < m; j++) {
    let sum = 0;
    for (let batch = 0, k = j, folded = halves[j % 2]; batch < folded.length; batch++) {
      sum += folded[batch] * table[k];
      k = turned(k, 2 * j, 4 * m);
    }
    coefficients[j - 1] = sum * Math.sqrt(2 / m);
  }
  return coefficients;
}

export function inverseTransform(coefficients: Float64Array, { means, table }: Batches): Float64Array {
  const m = means.length;
  const values = new Float64Array(m);
  for (let j = 1; j < m; j++) {
    const size = coefficients[j - 1] * Math.sqrt(2 / m);
    for (let batch = 0, k = j; batch < m; batch++) {
      values[batch] += size * table[k];
      k = turned(k, 2 * j, 4 * m);
    }
  }
  return values;
}
