/** A lag that holes and breaks leave a smaller share of its pairs says nothing. */
export const FEWEST_PAIRS = 1 / 50;

export function withoutHoles(values: Float64Array): Float64Array {
  const present = new Float64Array(values.length);
  let count = 0;
  for (let t = 0; t < values.length; t++) if (values[t] === values[t]) present[count++] = values[t];
  return present.subarray(0, count);
}

export function withHolesAt(values: Float64Array, positions: number[]): Float64Array {
  const copy = values.slice();
  for (const t of positions) copy[t] = NaN;
  return copy;
}

/** A copy that is also missing wherever the other values are. */
export function withHolesOf(values: Float64Array, other: Float64Array): Float64Array {
  const copy = values.slice();
  for (let t = 0; t < copy.length; t++) if (other[t] !== other[t]) copy[t] = NaN;
  return copy;
}

/** 1 where there is a value, and 0 in each hole. */
export function presenceOf(values: Float64Array): Float64Array {
  const present = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) if (values[t] === values[t]) present[t] = 1;
  return present;
}
