export interface Summary {
  count: number;
  mean: number;
  /** With n − 1 in the denominator. */
  sd: number;
  min: number;
  max: number;
}

export function extentOf(values: Float64Array): Pick<Summary, 'count' | 'min' | 'max'> {
  let count = 0;
  let min = Infinity;
  let max = -Infinity;
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (value === value) count++;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { count, min, max };
}

function sumsAbout(values: Float64Array, origin: number, scale: number): { sum: number; squares: number } {
  let sum = 0;
  let squares = 0;
  for (let i = 0; i < values.length; i++) {
    const deviation = (values[i] - origin) * scale;
    if (deviation !== deviation) continue;
    sum += deviation;
    squares += deviation * deviation;
  }
  return { sum, squares };
}

/** Of the values that are not NaN. Neither a large offset nor an extreme scale costs precision. */
export function summarise(values: Float64Array): Summary {
  const { count, min, max } = extentOf(values);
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
