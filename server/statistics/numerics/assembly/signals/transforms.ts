import { clamped, total } from './lanes';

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
