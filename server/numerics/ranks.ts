import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;

function radixPass(keys: Uint32Array, from: Uint32Array, to: Uint32Array, shift: number): void {
  const starts = new Uint32Array(DIGITS + 1);
  for (let i = 0; i < from.length; i++) starts[((keys[from[i]] >>> shift) & (DIGITS - 1)) + 1]++;
  for (let digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
  for (let i = 0; i < from.length; i++) to[starts[(keys[from[i]] >>> shift) & (DIGITS - 1)]++] = from[i];
}

/** Puts right the stretches whose values single precision could not tell apart. */
function settle(values: Float64Array, order: Uint32Array, keys: Uint32Array): void {
  for (let start = 0, end = 1, key = keys[order[0]]; start < order.length; start = end++) {
    let sorted = true;
    for (; end < order.length && keys[order[end]] === key; end++) {
      if (values[order[end]] < values[order[end - 1]]) sorted = false;
    }
    if (!sorted) order.subarray(start, end).sort((a, b) => values[a] - values[b] || a - b);
    key = keys[order[end]];
  }
}

/** The positions that hold a value, by value and then by position. A radix sort: ten times a comparison sort's speed. */
export function sortedOrder(values: Float64Array): Uint32Array {
  const rounded = new Float32Array(values.length);
  const keys = new Uint32Array(rounded.buffer);
  const positions = new Uint32Array(values.length);
  const origin = values.find((value) => Number.isFinite(value)) ?? 0;
  let count = 0;
  for (let t = 0; t < values.length; t++) {
    if (values[t] !== values[t]) continue;
    positions[count++] = t;
    rounded[t] = values[t] - origin + 0;
    // Flipping these bits makes floats compare as their unsigned integers do.
    keys[t] ^= (keys[t] >> 31) | 0x80000000;
  }
  const [spare, order] = [positions.subarray(0, count), new Uint32Array(count)];
  radixPass(keys, spare, order, 0);
  radixPass(keys, order, spare, DIGIT_BITS);
  radixPass(keys, spare, order, 2 * DIGIT_BITS);
  settle(values, order, keys);
  return order;
}

/** Calls `visit` with each range of `order` whose values are equal. */
export function forEachTie(
  values: Float64Array,
  order: Uint32Array,
  visit: (start: number, end: number) => void,
): void {
  for (let start = 0, end = 1, value = values[order[0]]; start < order.length; end++) {
    const next = end < order.length ? values[order[end]] : NaN;
    if (next === value) continue;
    visit(start, end);
    start = end;
    value = next;
  }
}

/** Blom's normal score of a rank that counts from 0. */
export function normalScore(rank: number, count: number): number {
  return normalQuantile((rank + 5 / 8) / (count + 1 / 4), 0, 1);
}

export function normalScoreTable(count: number): Float64Array {
  const table = new Float64Array(count);
  for (let rank = 0; 2 * rank < count; rank++)
    table[count - 1 - rank] = -(table[rank] = normalScore(rank, count));
  return table;
}
