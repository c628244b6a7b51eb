// AssemblyScript. Arguments of type usize are byte offsets of f64 arrays. A complex array of `size` entries is its real
// parts followed by its imaginary parts, and `size` is a power of two, at least 4.

/** Twiddle factors come in twos: two real parts, and this many bytes on their imaginary parts. */
const SINES = 16;

function twiddleAt(twiddles: usize, entry: i32): usize {
  return twiddles + ((entry >> 1) << 5) + ((entry & 1) << 3);
}

/** The factors of every transform up to this size: entry half + j is exp(−πi·j/half). */
export function fillTwiddles(twiddles: usize, size: i32): void {
  const top = size >> 1;
  for (let j = 0; j < top; j++) {
    store<f64>(twiddleAt(twiddles, top + j), Math.cos((Math.PI * j) / top));
    store<f64>(twiddleAt(twiddles, top + j), -Math.sin((Math.PI * j) / top), SINES);
  }
  for (let j = top - 1; j > 0; j--) {
    store<f64>(twiddleAt(twiddles, j), load<f64>(twiddleAt(twiddles, 2 * j)));
    store<f64>(twiddleAt(twiddles, j), load<f64>(twiddleAt(twiddles, 2 * j), SINES), SINES);
  }
}

/** One stage of butterflies, whose partners lie `half` bytes apart. */
function butterflies(values: usize, imaginary: usize, half: usize, twiddles: usize): void {
  for (let group = values; group < values + imaginary; group += 2 * half) {
    for (let a = group, w = twiddles + 2 * half; a < group + half; a += 16, w += 32) {
      const b = a + half;
      const aReal = v128.load(a);
      const bReal = v128.load(b);
      const aImaginary = v128.load(a + imaginary);
      const bImaginary = v128.load(b + imaginary);
      const real = f64x2.sub(aReal, bReal);
      const other = f64x2.sub(aImaginary, bImaginary);
      const cos = v128.load(w);
      const sin = v128.load(w, SINES);
      v128.store(a, f64x2.add(aReal, bReal));
      v128.store(a + imaginary, f64x2.add(aImaginary, bImaginary));
      v128.store(b, f64x2.sub(f64x2.mul(real, cos), f64x2.mul(other, sin)));
      v128.store(b + imaginary, f64x2.add(f64x2.mul(real, sin), f64x2.mul(other, cos)));
    }
  }
}

/** (x₀ + y₁, x₀ − y₁). */
function sumAndDifference(x: v128, y: v128): v128 {
  return f64x2.add(v128.shuffle<f64>(x, x, 0, 0), f64x2.mul(v128.shuffle<f64>(y, y, 1, 1), f64x2(1, -1)));
}

/** The last two stages, whose factors are 1 and −i. */
function transformFours(values: usize, imaginary: usize): void {
  for (let a = values; a < values + imaginary; a += 32) {
    const b = a + imaginary;
    const realSums = f64x2.add(v128.load(a), v128.load(a, 16));
    const realGaps = f64x2.sub(v128.load(a), v128.load(a, 16));
    const imaginarySums = f64x2.add(v128.load(b), v128.load(b, 16));
    const imaginaryGaps = f64x2.sub(v128.load(b), v128.load(b, 16));
    v128.store(a, sumAndDifference(realSums, realSums));
    v128.store(a, sumAndDifference(realGaps, imaginaryGaps), 16);
    v128.store(b, sumAndDifference(imaginarySums, imaginarySums));
    v128.store(b, sumAndDifference(imaginaryGaps, f64x2.neg(realGaps)), 16);
  }
}

/** The discrete Fourier transform in place, by decimation in frequency. The frequencies come out in bit-reversed order. */
export function transform(values: usize, size: i32, twiddles: usize): void {
  const imaginary: usize = size << 3;
  for (let half = imaginary >> 1; half > 16; half >>= 1) butterflies(values, imaginary, half, twiddles);
  transformFours(values, imaginary);
}

/** The bit reversal of k, given that of k − 1. */
function nextReversed(reversed: i32, k: i32, size: i32): i32 {
  return reversed ^ (size - (size >> (ctz(k) + 1)));
}

/**
 * Replaces `size` real values, at least 8, by their transform at the frequencies 0 to size/2: real and imaginary parts
 * in turn. The even and the odd values travel as one complex array, `work`, and its symmetries tell them apart.
 */
export function transformReal(values: usize, size: i32, twiddles: usize, work: usize): void {
  const half = size >> 1;
  const imaginary = half << 3;
  for (let at = 0; at < imaginary; at += 8) {
    store<f64>(work + at, load<f64>(values + 2 * at));
    store<f64>(work + at + imaginary, load<f64>(values + 2 * at, 8));
  }
  transform(work, half, twiddles);
  v128.store(values, f64x2(load<f64>(work) + load<f64>(work + imaginary), 0));
  v128.store(values + (size << 3), f64x2(load<f64>(work) - load<f64>(work + imaginary), 0));
  for (let k = 1, reversed = 0; 2 * k <= half; k++) {
    const mirror = work + ((half - 1 - reversed) << 3);
    reversed = nextReversed(reversed, k, half);
    const own = work + (reversed << 3);
    const evenReal = 0.5 * (load<f64>(own) + load<f64>(mirror));
    const evenImaginary = 0.5 * (load<f64>(own + imaginary) - load<f64>(mirror + imaginary));
    const oddReal = 0.5 * (load<f64>(own + imaginary) + load<f64>(mirror + imaginary));
    const oddImaginary = 0.5 * (load<f64>(mirror) - load<f64>(own));
    const cos = load<f64>(twiddleAt(twiddles, half + k));
    const sin = load<f64>(twiddleAt(twiddles, half + k), SINES);
    const turnedReal = oddReal * cos - oddImaginary * sin;
    const turnedImaginary = oddReal * sin + oddImaginary * cos;
    store<f64>(values + (k << 4), evenReal + turnedReal);
    store<f64>(values + (k << 4), evenImaginary + turnedImaginary, 8);
    store<f64>(values + ((half - k) << 4), evenReal - turnedReal);
    store<f64>(values + ((half - k) << 4), turnedImaginary - evenImaginary, 8);
  }
}

/** Replaces the first `count` pairs of a real and an imaginary part by their squared sizes. */
export function squareSizes(values: usize, count: i32): void {
  for (let k = 0; k < count; k++) {
    const real = load<f64>(values + (k << 4));
    const imaginary = load<f64>(values + (k << 4), 8);
    store<f64>(values + (k << 3), real * real + imaginary * imaginary);
  }
}

function swap(a: usize, b: usize): void {
  const kept = load<f64>(a);
  store<f64>(a, load<f64>(b));
  store<f64>(b, kept);
}

/** Between bit-reversed and natural order. */
export function reorder(values: usize, size: i32): void {
  for (let i = 1, reversed = 0; i < size; i++) {
    reversed = nextReversed(reversed, i, size);
    if (i >= reversed) continue;
    swap(values + (i << 3), values + (reversed << 3));
    swap(values + ((size + i) << 3), values + ((size + reversed) << 3));
  }
}

/**
 * total += conj(current)·(current ± previous), all in bit-reversed order. The sign alternates with the frequency,
 * which shifts the previous block back by half the size.
 */
export function addSpectra(total: usize, current: usize, previous: usize, size: i32): void {
  const imaginary: usize = size << 3;
  for (let k: usize = 0; k < imaginary; k += 16) {
    const sign = f64x2.splat(k < imaginary >> 1 ? 1 : -1);
    const real = v128.load(current + k);
    const other = v128.load(current + k + imaginary);
    const bothReal = f64x2.add(real, f64x2.mul(sign, v128.load(previous + k)));
    const bothOther = f64x2.add(other, f64x2.mul(sign, v128.load(previous + k + imaginary)));
    const productReal = f64x2.add(f64x2.mul(real, bothReal), f64x2.mul(other, bothOther));
    const productOther = f64x2.sub(f64x2.mul(real, bothOther), f64x2.mul(other, bothReal));
    v128.store(total + k, f64x2.add(v128.load(total + k), productReal));
    v128.store(total + k + imaginary, f64x2.add(v128.load(total + k + imaginary), productOther));
  }
}

/** Replaces `count` values by (value − mean)/unit, or by 0 where that is NaN. After an odd count comes a 0. */
export function centre(values: usize, count: i32, mean: f64, unit: f64): void {
  const end = values + (count << 3);
  for (let at = values; at < end; at += 16) {
    const centred = f64x2.div(f64x2.sub(v128.load(at), f64x2.splat(mean)), f64x2.splat(unit));
    v128.store(at, v128.and(centred, f64x2.eq(centred, centred)));
  }
  if (count & 1) store<f64>(end, 0);
}
