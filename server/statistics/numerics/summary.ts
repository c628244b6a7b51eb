import { sumsAbout, surveyOf } from './survey';

export { surveyOf as extentOf };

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
  const { count, min, max } = surveyOf(values);
  const scale = 2 ** -Math.max(-1000, Math.floor(Math.log2(max / 2 - min / 2 || 1)));
  const origin = Math.max(min, Math.min(0, max));
  const mean = origin + sumsAbout(values, origin, scale).sum / count / scale;
  return {
    count,
    mean,
    sd: Math.sqrt(sumsAbout(values, mean, scale).squares / (count - 1)) / scale,
    min,
    max,
  };
}

/** Mean 0 and standard deviation 1, with 0 in place of each missing value. */
export function standardised(values: Float64Array, { mean, sd } = summarise(values)): Float64Array {
  const scaled = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) scaled[i] = (values[i] - mean) / sd || 0;
  return scaled;
}
