import { listed, total } from './lanes';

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

function storeSquashed(out: usize, s0: v128, s1: v128, s2: v128, s3: v128): void {
  v128.store(out, squashed(s0));
  v128.store(out, squashed(s1), 16);
  v128.store(out, squashed(s2), 32);
  v128.store(out, squashed(s3), 48);
}

/**
 * out_k = squashed Σ weights[k·count + i]·inputs_i. It works on two outputs and 16 rows at a time, and so may write
 * past `end`.
 */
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
    for (let k = 0; k < countOut; k += 2) {
      const first = weights + ((k * count) << 2);
      const second = first + (count << 2);
      let s0 = f32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      let t0 = s0;
      let t1 = s0;
      let t2 = s0;
      let t3 = s0;
      for (let i = 0; i < count << 2; i += 4) {
        const u = v128.load32_splat(first + i);
        const v = v128.load32_splat(second + i);
        const input = <usize>load<u32>(inputs + i) + at;
        let rows = v128.load(input);
        s0 = f32x4.add(s0, f32x4.mul(u, rows));
        t0 = f32x4.add(t0, f32x4.mul(v, rows));
        rows = v128.load(input, 16);
        s1 = f32x4.add(s1, f32x4.mul(u, rows));
        t1 = f32x4.add(t1, f32x4.mul(v, rows));
        rows = v128.load(input, 32);
        s2 = f32x4.add(s2, f32x4.mul(u, rows));
        t2 = f32x4.add(t2, f32x4.mul(v, rows));
        rows = v128.load(input, 48);
        s3 = f32x4.add(s3, f32x4.mul(u, rows));
        t3 = f32x4.add(t3, f32x4.mul(v, rows));
      }
      storeSquashed(listed(outs, k) + at, s0, s1, s2, s3);
      if (k + 1 < countOut) storeSquashed(listed(outs, k + 1) + at, t0, t1, t2, t3);
    }
  }
}
