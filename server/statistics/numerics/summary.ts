import { sumsAbout, extentOf } from './survey';

export interface Summary {
  count: number;
  mean: number;
  /** With n − 1 in the denominator. */
  sd: number;
  min: number;
  max: number;
}

/** Of the values that are not NaN. Neither a large offset nor an extreme scale costs precision. */
export function summarise(values: Float64Array): Summary {
  const { count, sum, min, max } = extentOf(values);
  const scale = 2 ** -Math.max(-1000, Math.floor(Math.log2(max / 2 - min / 2 || 1)));
  // The corrected two-pass formula (Chan, Golub and LeVeque, 1983). The first sum may be rough, or overflow.
  const rough = Math.max(min, Math.min(max, sum / count || 0));
  const about = sumsAbout(values, rough, scale);
  const correction = about.sum / count;
  const squares = Math.max(0, about.squares - about.sum * correction);
  return { count, mean: rough + correction / scale, sd: Math.sqrt(squares / (count - 1)) / scale, min, max };
}

/** Mean 0 and standard deviation 1, with 0 in place of each missing value. */
export function standardised(values: Float64Array, { mean, sd } = summarise(values)): Float64Array {
  const scaled = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) scaled[i] = (values[i] - mean) / sd || 0;
  return scaled;
}
