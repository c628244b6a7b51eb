// Means skip the missing values, and sums and quotients keep them.
import { sumsAbout, extentOf } from '../numerics/survey';

export function meanOf(values: Float64Array): number {
  const { sum, count } = extentOf(values);
  return sum / count;
}

export const meanSquare = (values: Float64Array): number =>
  sumsAbout(values, 0, 1).squares / extentOf(values).count;

function combined(values: Float64Array, sign: number, parts: Float64Array[]): Float64Array {
  const sum = values.slice();
  for (const part of parts) for (let t = 0; t < sum.length; t++) sum[t] += sign * part[t];
  return sum;
}

export const plus = (values: Float64Array, ...parts: Float64Array[]): Float64Array =>
  combined(values, 1, parts);

export const minus = (values: Float64Array, ...parts: Float64Array[]): Float64Array =>
  combined(values, -1, parts);

export function dividedBy(values: Float64Array, divisors: Float64Array): Float64Array {
  const quotients = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) quotients[t] = values[t] / divisors[t];
  return quotients;
}
