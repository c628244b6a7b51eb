// Passes over a series in which NaN is missing.
import { mapped } from './loops';

/** Quantiles and scales are read from about this many evenly spread rows. */
const SAMPLE = 2048;

/** An odd stride does not keep step with hours or months. */
export const strideFor = (length: number): number => Math.floor(length / SAMPLE) | 1;

export function sampleOf(values: Float64Array): Float64Array {
  const stride = strideFor(values.length);
  const sample = new Float64Array(Math.ceil(values.length / stride));
  let count = 0;
  for (let t = 0; t < values.length; t += stride) if (values[t] === values[t]) sample[count++] = values[t];
  return sample.subarray(0, count);
}

export const sortedSample = (values: Float64Array): Float64Array => sampleOf(values).sort();

export function meanOf(values: Float64Array): number {
  let sum = 0;
  let count = 0;
  for (let t = 0; t < values.length; t++) {
    if (values[t] !== values[t]) continue;
    sum += values[t];
    count++;
  }
  return sum / count;
}

export function meanSquare(values: Float64Array): number {
  let sum = 0;
  let count = 0;
  for (let t = 0; t < values.length; t++) {
    if (values[t] !== values[t]) continue;
    sum += values[t] * values[t];
    count++;
  }
  return sum / count;
}

/** `values` plus `times` each of the parts. */
export function plus(values: Float64Array, times: number, parts: Float64Array[]): Float64Array {
  const sum = values.slice();
  for (const part of parts) for (let t = 0; t < sum.length; t++) sum[t] += times * part[t];
  return sum;
}

export const minus = (values: Float64Array, ...parts: Float64Array[]): Float64Array =>
  plus(values, -1, parts);

export function dividedBy(values: Float64Array, divisors: Float64Array): Float64Array {
  const quotients = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) quotients[t] = values[t] / divisors[t];
  return quotients;
}

/** Holes are bridged by straight lines, and the ends are held. */
export const bridged = (values: Float64Array): Float64Array => mapped('bridge', values);

/** Means of batches of `width` rows, NaN where all are missing. The last batch takes the rows that are left over. */
export function batchMeans(values: Float64Array, width: number): Float64Array {
  const means = new Float64Array(Math.floor(values.length / width));
  for (let batch = 0, t = 0; batch < means.length; batch++) {
    let sum = 0;
    let count = 0;
    for (const end = batch + 1 < means.length ? t + width : values.length; t < end; t++) {
      if (values[t] !== values[t]) continue;
      sum += values[t];
      count++;
    }
    means[batch] = sum / count;
  }
  return means;
}

/** The broken line through one value a batch, at every row. It runs straight on beyond the outer batches' centres. */
export function alongRows(batches: Float64Array, width: number, length: number): Float64Array {
  const rows = new Float64Array(length);
  for (let t = 0; t < length; t++) {
    const place = (t + 0.5) / width - 0.5;
    const left = Math.max(0, Math.min(batches.length - 2, Math.floor(place)));
    rows[t] = batches[left] + (place - left) * (batches[left + 1] - batches[left]);
  }
  return rows;
}

/** What is left of the values by their centred moving average, which runs straight on at the ends. */
export const highPassed = (values: Float64Array, window: number): Float64Array =>
  mapped('highPass', values, window);

/** Up to `rows` positions from the first value on. */
export function headOf(values: Float64Array, rows: number): [start: number, end: number] {
  const start = Math.max(
    0,
    values.findIndex((value) => value === value),
  );
  return [start, start + rows];
}
