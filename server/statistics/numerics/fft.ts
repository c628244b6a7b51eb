import FFT from 'fft.js';

const plans = new Map<number, FFT>();
const LARGEST_KEPT = 2 ** 17;

/** Setting a transform up costs as much as running it. */
export function transformOfSize(size: number): FFT {
  const plan = plans.get(size) ?? new FFT(size);
  if (size <= LARGEST_KEPT) plans.set(size, plan);
  return plan;
}

/** Real and imaginary parts in turn; only frequencies up to half the size are filled. The size is a power of two. */
export function realTransform(values: Float64Array): Float64Array {
  const output = new Float64Array(2 * values.length);
  transformOfSize(values.length).realTransform(output, values);
  return output;
}

/** Squared magnitudes at the frequencies 0 to size/2, of the values padded with zeros. */
export function powerSpectrum(values: Float64Array, size: number): Float64Array {
  const padded = new Float64Array(size);
  padded.set(values);
  const output = realTransform(padded);
  return new Float64Array(size / 2 + 1).map((_, j) => output[2 * j] ** 2 + output[2 * j + 1] ** 2);
}
