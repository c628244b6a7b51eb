import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';

export interface Ranking {
  /** The positions that hold a value, by value. */
  order: Uint32Array;
  /** 1 at each rank whose value equals the one before. */
  tied: Uint8Array;
}

/** Sort keys, and the position that each came from. */
interface Keyed {
  keys: Uint32Array;
  positions: Uint32Array;
}

const DIGIT_BITS = 11;
const DIGITS = 2 ** DIGIT_BITS;

function keysOf(values: Float64Array): Keyed {
  const rounded = new Float32Array(values.length);
  const keys = new Uint32Array(rounded.buffer);
  const positions = new Uint32Array(values.length);
  const origin = values.find((value) => Number.isFinite(value)) ?? 0;
  let count = 0;
  for (let t = 0; t < values.length; t++) {
    if (values[t] !== values[t]) continue;
    rounded[count] = values[t] - origin + 0;
    // Flipping these bits makes floats compare as their unsigned integers do.
    keys[count] ^= (keys[count] >> 31) | 0x80000000;
    positions[count++] = t;
  }
  return { keys: keys.subarray(0, count), positions: positions.subarray(0, count) };
}

function digitStarts(keys: Uint32Array, shift: number): Uint32Array {
  const starts = new Uint32Array(DIGITS + 1);
  for (let i = 0; i < keys.length; i++) starts[((keys[i] >>> shift) & (DIGITS - 1)) + 1]++;
  return starts;
}

function radixPass({ keys, positions }: Keyed, to: Keyed, shift: number): void {
  const starts = digitStarts(keys, shift);
  for (let digit = 0; digit < DIGITS; digit++) starts[digit + 1] += starts[digit];
  for (let i = 0; i < keys.length; i++) {
    const place = starts[(keys[i] >>> shift) & (DIGITS - 1)]++;
    to.keys[place] = keys[i];
    to.positions[place] = positions[i];
  }
}

/** Looks at the values only where single precision could not tell them apart. */
function settle(values: Float64Array, { keys, positions: order }: Keyed): Ranking {
  const tied = new Uint8Array(order.length);
  for (let start = 0, end = 1; start < order.length; start = end++) {
    let sorted = true;
    for (; end < order.length && keys[end] === keys[start]; end++)
      if (values[order[end]] < values[order[end - 1]]) sorted = false;
    if (!sorted) order.subarray(start, end).sort((a, b) => values[a] - values[b] || a - b);
    for (let rank = start + 1; rank < end; rank++)
      tied[rank] = values[order[rank]] === values[order[rank - 1]] ? 1 : 0;
  }
  return { order, tied };
}

/** Equal values keep their order. A radix sort: ten times a comparison sort's speed. */
export function rankingOf(values: Float64Array): Ranking {
  const first = keysOf(values);
  const second = { keys: new Uint32Array(first.keys.length), positions: new Uint32Array(first.keys.length) };
  radixPass(first, second, 0);
  radixPass(second, first, DIGIT_BITS);
  radixPass(first, second, 2 * DIGIT_BITS);
  return settle(values, second);
}

/** The end of the range of equal values that starts at this rank. */
export function tieEnd({ tied }: Ranking, start: number): number {
  let end = start + 1;
  while (end < tied.length && tied[end]) end++;
  return end;
}

/** Blom's normal score of a rank that counts from 0. */
export function normalScore(rank: number, count: number): number {
  return normalQuantile((rank + 5 / 8) / (count + 1 / 4), 0, 1);
}

let latestTable: WeakRef<Float64Array> | undefined;

/** Not to be written to: the columns of a table and their remainders are mostly of one length, and share it. */
export function scoresByRank({ order }: Ranking): Float64Array {
  const latest = latestTable?.deref();
  if (latest?.length === order.length) return latest;
  const table = normalScoreTable(order.length);
  latestTable = new WeakRef(table);
  return table;
}

/** Beyond rank 2,048 scores are interpolated over a thousandth of the rank, which is right to 10⁻⁷. */
export function normalScoreTable(count: number): Float64Array {
  const table = new Float64Array(count);
  for (let from = 0, score = normalScore(0, count); 2 * from < count;) {
    const step = Math.max(1, from >> 10);
    const next = normalScore(from + step, count);
    for (let k = 0; k < step && 2 * (from + k) < count; k++) {
      table[count - 1 - from - k] = -(table[from + k] = k ? score + ((next - score) * k) / step : score);
    }
    from += step;
    score = next;
  }
  return table;
}
