/** Means of batches of `width` rows, NaN where all are missing. The last batch takes the rows that are left over. */
export function batchMeans(values: Float64Array, width: number): Float64Array {
  const means = new Float64Array(Math.floor(values.length / width));
  for (let batch = 0, t = 0; batch < means.length; batch++) {
    let sum = 0;
    let count = 0;
    for (const end = batch + 1 < means.length ? t + width : values.length; t < end; t++) {
      if (values[t] !== values[t]) continue;
      sum += values[t];
      count++;
    }
    means[batch] = sum / count;
  }
  return means;
}

/** The broken line through one value a batch, at every row. It runs straight on beyond the outer batches' centres. */
export function alongRows(batches: Float64Array, width: number, length: number): Float64Array {
  const rows = new Float64Array(length);
  for (let t = 0; t < length; t++) {
    const place = (t + 0.5) / width - 0.5;
    const left = Math.max(0, Math.min(batches.length - 2, Math.floor(place)));
    rows[t] = batches[left] + (place - left) * (batches[left + 1] - batches[left]);
  }
  return rows;
}
