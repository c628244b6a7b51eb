/** (value − origin) ÷ unit. Holes stay holes. */
export function rescaled(values: Float64Array, origin: number, unit: number): Float64Array {
  const scaled = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) scaled[t] = (values[t] - origin) / unit;
  return scaled;
}
