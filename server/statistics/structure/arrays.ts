// Passes over a series in which NaN is missing.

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

/** NaN stays. Comparisons that seldom hold are several times as fast as `Math.min` and `Math.max`. */
export const clamped = (value: number, low: number, high: number): number =>
  value < low ? low : value > high ? high : value;

export function dividedBy(values: Float64Array, divisors: Float64Array): Float64Array {
  const quotients = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) quotients[t] = values[t] / divisors[t];
  return quotients;
}

/** Holes are bridged by straight lines, and the ends are held. */
export function bridged(values: Float64Array): Float64Array {
  const filled = values.slice();
  let last = -1;
  for (let t = 0; t < values.length; t++) {
    if (values[t] !== values[t]) continue;
    for (let hole = last + 1; hole < t; hole++)
      filled[hole] =
        last < 0 ? values[t] : values[last] + ((values[t] - values[last]) * (hole - last)) / (t - last);
    last = t;
  }
  return filled.fill(last < 0 ? 0 : values[last], last + 1);
}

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

/** What is left of the values by their centred moving average, which runs straight on at the ends. The result is written over `average`. */
export function highPassed(
  values: Float64Array,
  window: number,
  average: Float64Array = new Float64Array(values.length),
): Float64Array {
  const n = values.length;
  const half = Math.max(1, Math.min(Math.round(window / 2), (n >> 1) - 1)) | 0;
  // The two ends count half, so that the window is 2·half rows long and still centred.
  let sum = 0;
  let count = 0;
  for (let t = 0; t < n; t++) {
    const entering = values[t] === values[t] ? values[t] / 2 : 0;
    const enters = values[t] === values[t] ? 0.5 : 0;
    const first = t < 2 * half ? NaN : values[t - 2 * half];
    const leaving = first === first ? first / 2 : 0;
    const leaves = first === first ? 0.5 : 0;
    sum += entering - leaving;
    count += enters - leaves;
    if (t >= 2 * half) average[t - half] = count ? sum / count : NaN;
    sum += entering - leaving;
    count += enters - leaves;
  }
  const last = n - 1 - half;
  const reach = Math.min(2 * half, last - half);
  const firstSlope = (average[half + reach] - average[half]) / reach || 0;
  const lastSlope = (average[last] - average[last - reach]) / reach || 0;
  for (let k = 1; k <= half; k++) {
    average[half - k] = average[half] - k * firstSlope;
    average[last + k] = average[last] + k * lastSlope;
  }
  for (let t = 0; t < n; t++) average[t] = values[t] - average[t];
  return average;
}

/** Up to `rows` positions from the first value on. */
export function headOf(values: Float64Array, rows: number): [start: number, end: number] {
  const start = Math.max(
    0,
    values.findIndex((value) => value === value),
  );
  return [start, start + rows];
}
