import { clamped, listed } from './lanes';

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
  let partner = partners + start * each;
  for (let here = start << 2; here < end << 2; here += 16) {
    for (let left = each; left > 0; left--, partner += 4) {
      const there = load<i32>(partner) << 2;
      let score = f32x4.splat(origin);
      for (let k = 0; k < count; k++) {
        const x = v128.load(listed(u, k) + here);
        const y = v128.load(listed(v, k) + there);
        const cross = f32x4.mul(v128.load32_splat(form + (k << 3)), f32x4.mul(x, y));
        const squares = f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y));
        score = f32x4.add(score, f32x4.add(cross, f32x4.mul(v128.load32_splat(form + (k << 3), 4), squares)));
      }
      const bin = i32x4.trunc_sat_f32x4_s(clamped(score, f32x4.splat(0), f32x4.splat(<f32>(bins - 1))));
      const both = f32x4.mul(v128.load(weight + here), v128.load(weight + there));
      addToBin(histogram, i32x4.extract_lane(bin, 0), f32x4.extract_lane(both, 0));
      addToBin(histogram, i32x4.extract_lane(bin, 1), f32x4.extract_lane(both, 1));
      addToBin(histogram, i32x4.extract_lane(bin, 2), f32x4.extract_lane(both, 2));
      addToBin(histogram, i32x4.extract_lane(bin, 3), f32x4.extract_lane(both, 3));
    }
  }
}
