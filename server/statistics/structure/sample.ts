/** Quantiles and scales are read from about this many evenly spread rows. */
const SAMPLE = 2048;

/** An odd stride does not keep step with hours or months. */
export const strideFor = (length: number): number => Math.floor(length / SAMPLE) | 1;

/** Evenly spread values, without the missing ones. */
export function evenSample(values: Float64Array): Float64Array {
  const stride = strideFor(values.length);
  const sample = new Float64Array(Math.ceil(values.length / stride));
  let count = 0;
  for (let t = 0; t < values.length; t += stride) if (values[t] === values[t]) sample[count++] = values[t];
  return sample.subarray(0, count);
}

export const sortedSample = (values: Float64Array): Float64Array => evenSample(values).sort();

/** The upper one of two; NaN if there is no value. */
export function sampleMedian(values: Float64Array): number {
  const sample = sortedSample(values);
  return sample[sample.length >> 1] ?? NaN;
}

/** Up to `rows` positions from the first value on. */
export function headOf(values: Float64Array, rows: number): [start: number, end: number] {
  const first = values.findIndex((value) => value === value);
  const start = Math.max(0, first);
  return [start, Math.min(values.length, start + rows)];
}
