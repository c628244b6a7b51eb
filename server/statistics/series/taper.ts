/**
 * Multiplies the values, in place, by the Hann window sin²(π(t + offset) / n). The angle is turned on from row to
 * row, which is several times as fast as a sine for each.
 */
export function applyHann(values: Float64Array, offset: number): Float64Array {
  const step = Math.PI / values.length;
  const stepCos = Math.cos(step);
  const stepSin = Math.sin(step);
  let cos = Math.cos(step * offset);
  let sin = Math.sin(step * offset);
  for (let t = 0; t < values.length; t++) {
    values[t] *= sin * sin;
    const nextCos = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = nextCos;
  }
  return values;
}
