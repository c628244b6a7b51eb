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
  let [count, min, max] = [0, Infinity, -Infinity];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value !== value) continue;
    count++;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  const scale = 2 ** -Math.max(-1000, Math.floor(Math.log2(max / 2 - min / 2 || 1)));
  const origin = Math.max(min, Math.min(0, max));
  let [sum, squares] = [0, 0];
  for (let i = 0; i < values.length; i++) if (values[i] === values[i]) sum += (values[i] - origin) * scale;
  const mean = origin + sum / count / scale;
  for (let i = 0; i < values.length; i++)
    if (values[i] === values[i]) squares += ((values[i] - mean) * scale) ** 2;
  return { count, mean, sd: Math.sqrt(squares / (count - 1)) / scale, min, max };
}

/** Mean 0 and standard deviation 1, with 0 in place of each missing value. */
export function standardised(values: Float64Array): Float64Array {
  const { mean, sd } = summarise(values);
  const scaled = new Float64Array(values.length);
  for (let i = 0; i < values.length; i++) scaled[i] = (values[i] - mean) / sd || 0;
  return scaled;
}
