/** Summing this many neighbours first leaves the slowest cosines all but unchanged, and bounds the work. */
const BINS_A_TERM = 12;

/**
 * Σ x(t)·√2·cos(πj(t + ½)/n) for j = 1 to `terms`; entry 0 is left at 0. Under weak dependence these are nearly
 * independent and normal, each with the variance of Σ x(t) (Lazarus, Lewis, Stock and Watson 2018).
 */
export function cosineSums(values: Float64Array, terms: number): Float64Array {
  const n = values.length;
  const width = Math.max(1, Math.floor(n / (BINS_A_TERM * terms)));
  const sums = new Float64Array(terms + 1);
  for (let start = 0; start < n; start += width) {
    const end = Math.min(n, start + width);
    let total = 0;
    for (let t = start; t < end; t++) total += values[t];
    const cosine = Math.cos((Math.PI * (start + end)) / (2 * n));
    let before = Math.SQRT2 * total;
    let current = before * cosine;
    for (let j = 1; j <= terms; j++) {
      sums[j] += current;
      const next = 2 * cosine * current - before;
      before = current;
      current = next;
    }
  }
  return sums;
}
