// AssemblyScript. A signal is the byte offset of an f32 array, with spare room after its end.
// A list of signals is the byte offset of a u32 array of theirs.

function total(lanes: v128): f64 {
  const near = f32x4.extract_lane(lanes, 0) + f32x4.extract_lane(lanes, 1);
  return <f64>near + <f64>(f32x4.extract_lane(lanes, 2) + f32x4.extract_lane(lanes, 3));
}

function listed(list: usize, index: i32): usize {
  return load<u32>(list + (index << 2));
}

/** Gives x mean 0 and variance 1, or makes it 0 if it is constant. `length` is a multiple of 4. */
export function standardise(x: usize, length: i32): void {
  const end = x + (length << 2);
  // Sums about the first value lose few digits, and none where x is constant.
  const origin = v128.load32_splat(x);
  let sums = f32x4.splat(0);
  let squares = sums;
  for (let at = x; at < end; at += 16) {
    const offset = f32x4.sub(v128.load(at), origin);
    sums = f32x4.add(sums, offset);
    squares = f32x4.add(squares, f32x4.mul(offset, offset));
  }
  const meanOffset = total(sums) / length;
  const mean = f32x4.add(origin, f32x4.splat(<f32>meanOffset));
  const variance = total(squares) / length - meanOffset * meanOffset;
  const scale = f32x4.splat(variance > 1e-6 ? <f32>(1 / sqrt(variance)) : 0);
  for (let at = x; at < end; at += 16) v128.store(at, f32x4.mul(f32x4.sub(v128.load(at), mean), scale));
}

/** out = a·b. */
export function multiply(out: usize, a: usize, b: usize, length: i32): void {
  for (let at = 0; at < length << 2; at += 16)
    v128.store(out + at, f32x4.mul(v128.load(a + at), v128.load(b + at)));
}

/** out += weight·|a − factor·b|. */
export function addDistance(out: usize, weight: f32, a: usize, factor: f32, b: usize, length: i32): void {
  for (let at = 0; at < length << 2; at += 16) {
    const distance = f32x4.abs(
      f32x4.sub(v128.load(a + at), f32x4.mul(f32x4.splat(factor), v128.load(b + at))),
    );
    v128.store(out + at, f32x4.add(v128.load(out + at), f32x4.mul(f32x4.splat(weight), distance)));
  }
}

function clamped(x: v128, low: v128, high: v128): v128 {
  return f32x4.pmax(f32x4.pmin(x, high), low);
}

/**
 * A running sum of x that keeps the share `keep` at each step and stays within ±limit. `step` is 1 or −1.
 * Any number of steps take a sum s to clamp(share·s + added, low, high), so four are composed at once (a prefix scan).
 */
export function accumulate(out: usize, x: usize, keep: f32, limit: f32, step: i32, length: i32): void {
  const forwards = i32x4(0x03020100, 0x07060504, 0x0b0a0908, 0x0f0e0d0c);
  const inOrder = step > 0 ? forwards : v128.shuffle<f32>(forwards, forwards, 3, 2, 1, 0);
  const zero = f32x4.splat(0);
  const free = f32x4.splat(Infinity);
  const once = f32x4.splat(keep);
  const upToTwice = f32x4.replace_lane(f32x4.mul(once, once), 0, keep);
  const shares = f32x4.mul(upToTwice, v128.shuffle<f32>(f32x4.splat(1), upToTwice, 0, 0, 4, 5));
  const highest = f32x4.splat(limit);
  const lowest = f32x4.neg(highest);
  const keptBound = f32x4.replace_lane(f32x4.mul(once, highest), 0, Infinity);
  let sum = zero;
  for (let k = 0, at = step > 0 ? 0 : (length - 4) << 2; k < length; k += 4, at += step << 4) {
    const one = i8x16.swizzle(v128.load(x + at), inOrder);
    const two = f32x4.add(one, f32x4.mul(once, v128.shuffle<f32>(zero, one, 0, 4, 5, 6)));
    const lowOfTwo = clamped(f32x4.sub(one, keptBound), lowest, highest);
    const highOfTwo = clamped(f32x4.add(one, keptBound), lowest, highest);
    const four = f32x4.add(two, f32x4.mul(upToTwice, v128.shuffle<f32>(zero, two, 0, 0, 4, 5)));
    const low = f32x4.add(
      two,
      f32x4.mul(upToTwice, v128.shuffle<f32>(f32x4.neg(free), lowOfTwo, 0, 0, 4, 5)),
    );
    const high = f32x4.add(two, f32x4.mul(upToTwice, v128.shuffle<f32>(free, highOfTwo, 0, 0, 4, 5)));
    const sums = clamped(
      f32x4.add(four, f32x4.mul(shares, sum)),
      clamped(low, lowOfTwo, highOfTwo),
      clamped(high, lowOfTwo, highOfTwo),
    );
    v128.store(out + at, i8x16.swizzle(sums, inOrder));
    sum = v128.shuffle<f32>(sums, sums, 3, 3, 3, 3);
  }
}

function addTotals(cell: usize, s0: v128, s1: v128, s2: v128, s3: v128): void {
  store<f64>(cell, load<f64>(cell) + total(s0));
  store<f64>(cell, load<f64>(cell, 8) + total(s1), 8);
  store<f64>(cell, load<f64>(cell, 16) + total(s2), 16);
  store<f64>(cell, load<f64>(cell, 24) + total(s3), 24);
}

/**
 * out[i·stride + j] += Σ weight·a_i·b_j over the rows [start, end), as f64. The list a is filled up to an even count,
 * and b up to `stride`, which like the rows' count is a multiple of 4.
 */
export function addProducts(
  out: usize,
  a: usize,
  countA: i32,
  b: usize,
  stride: i32,
  weight: usize,
  start: i32,
  end: i32,
): void {
  for (let j = 0; j < stride; j += 4) {
    const b0 = listed(b, j);
    const b1 = listed(b, j + 1);
    const b2 = listed(b, j + 2);
    const b3 = listed(b, j + 3);
    for (let i = 0; i < countA; i += 2) {
      const first = listed(a, i);
      const second = listed(a, i + 1);
      let s0 = f32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      let t0 = s0;
      let t1 = s0;
      let t2 = s0;
      let t3 = s0;
      for (let at = start << 2; at < end << 2; at += 16) {
        const weights = v128.load(weight + at);
        const u = f32x4.mul(v128.load(first + at), weights);
        const v = f32x4.mul(v128.load(second + at), weights);
        let right = v128.load(b0 + at);
        s0 = f32x4.add(s0, f32x4.mul(u, right));
        t0 = f32x4.add(t0, f32x4.mul(v, right));
        right = v128.load(b1 + at);
        s1 = f32x4.add(s1, f32x4.mul(u, right));
        t1 = f32x4.add(t1, f32x4.mul(v, right));
        right = v128.load(b2 + at);
        s2 = f32x4.add(s2, f32x4.mul(u, right));
        t2 = f32x4.add(t2, f32x4.mul(v, right));
        right = v128.load(b3 + at);
        s3 = f32x4.add(s3, f32x4.mul(u, right));
        t3 = f32x4.add(t3, f32x4.mul(v, right));
      }
      addTotals(out + ((i * stride + j) << 3), s0, s1, s2, s3);
      addTotals(out + (((i + 1) * stride + j) << 3), t0, t1, t2, t3);
    }
  }
}

/** x/√(1 + x²/13), rescaled so that a standard normal keeps its variance. It never passes ±4. */
function squashed(x: v128): v128 {
  return f32x4.div(
    x,
    f32x4.sqrt(f32x4.add(f32x4.splat(0.838), f32x4.mul(f32x4.splat(0.0645), f32x4.mul(x, x)))),
  );
}

/** out_k = squashed Σ weights[k·count + i]·inputs_i. It works on 16 rows at a time, and so may write past `end`. */
export function project(
  outs: usize,
  countOut: i32,
  inputs: usize,
  count: i32,
  weights: usize,
  start: i32,
  end: i32,
): void {
  for (let at = start << 2; at < end << 2; at += 64) {
    for (let k = 0; k < countOut; k++) {
      let s0 = f32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      for (let i = 0; i < count; i++) {
        const weight = v128.load32_splat(weights + ((k * count + i) << 2));
        const input = listed(inputs, i) + at;
        s0 = f32x4.add(s0, f32x4.mul(weight, v128.load(input)));
        s1 = f32x4.add(s1, f32x4.mul(weight, v128.load(input, 16)));
        s2 = f32x4.add(s2, f32x4.mul(weight, v128.load(input, 32)));
        s3 = f32x4.add(s3, f32x4.mul(weight, v128.load(input, 48)));
      }
      const out = listed(outs, k) + at;
      v128.store(out, squashed(s0));
      v128.store(out, squashed(s1), 16);
      v128.store(out, squashed(s2), 32);
      v128.store(out, squashed(s3), 48);
    }
  }
}

function addToBin(histogram: usize, bin: i32, weight: f32): void {
  store<f32>(histogram + (bin << 2), load<f32>(histogram + (bin << 2)) + weight);
}

/**
 * Adds to an f32 histogram the scores origin + Σ form[2k]·u_k·v_k + form[2k + 1]·(u_k² + v_k²), cut to whole bins.
 * Each four rows of u meet the four rows of v that start at each of their `each` entries in `partners`, an i32 array.
 */
export function tally(
  histogram: usize,
  bins: i32,
  u: usize,
  v: usize,
  count: i32,
  form: usize,
  origin: f32,
  partners: usize,
  each: i32,
  weight: usize,
  start: i32,
  end: i32,
): void {
  for (let entry = (start >> 2) * each; entry < (end >> 2) * each; entry++) {
    const here = (entry / each) << 4;
    const there = load<i32>(partners + (entry << 2)) << 2;
    let score = f32x4.splat(origin);
    for (let k = 0; k < count; k++) {
      const x = v128.load(listed(u, k) + here);
      const y = v128.load(listed(v, k) + there);
      const squares = f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
      score = f32x4.add(score, f32x4.mul(v128.load32_splat(form + (k << 3)), f32x4.mul(x, y)));
      score = f32x4.add(score, f32x4.mul(v128.load32_splat(form + (k << 3), 4), squares));
    }
    const bin = i32x4.min_s(
      i32x4.max_s(i32x4.trunc_sat_f32x4_s(score), i32x4.splat(0)),
      i32x4.splat(bins - 1),
    );
    const both = f32x4.mul(v128.load(weight + here), v128.load(weight + there));
    addToBin(histogram, i32x4.extract_lane(bin, 0), f32x4.extract_lane(both, 0));
    addToBin(histogram, i32x4.extract_lane(bin, 1), f32x4.extract_lane(both, 1));
    addToBin(histogram, i32x4.extract_lane(bin, 2), f32x4.extract_lane(both, 2));
    addToBin(histogram, i32x4.extract_lane(bin, 3), f32x4.extract_lane(both, 3));
  }
}
