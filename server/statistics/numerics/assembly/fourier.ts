// AssemblyScript. Arguments of type usize are byte offsets of f64 arrays. A complex array of `size` entries is its real
// parts followed by its imaginary parts, and `size` is a power of two, at least 4.

/** The factors of every transform up to this size: entry half + j is exp(−πi·j/half). */
export function fillTwiddles(twiddles: usize, size: i32): void {
  const imaginary = size << 3;
  const top = size >> 1;
  for (let j = 0; j < top; j++) {
    store<f64>(twiddles + ((top + j) << 3), Math.cos((Math.PI * j) / top));
    store<f64>(twiddles + ((top + j) << 3) + imaginary, -Math.sin((Math.PI * j) / top));
  }
  for (let j = top - 1; j > 0; j--) {
    store<f64>(twiddles + (j << 3), load<f64>(twiddles + (j << 4)));
    store<f64>(twiddles + (j << 3) + imaginary, load<f64>(twiddles + (j << 4) + imaginary));
  }
}

/** The discrete Fourier transform in place, by decimation in frequency. The frequencies come out in bit-reversed order. */
export function transform(values: usize, size: i32, twiddles: usize): void {
  const imaginary: usize = size << 3;
  for (let half = imaginary >> 1; half > 8; half >>= 1) {
    for (let group = values; group < values + imaginary; group += 2 * half) {
      for (let a = group, w = twiddles + half; a < group + half; a += 16, w += 16) {
        const b = a + half;
        const aReal = v128.load(a);
        const bReal = v128.load(b);
        const aImaginary = v128.load(a + imaginary);
        const bImaginary = v128.load(b + imaginary);
        const real = f64x2.sub(aReal, bReal);
        const other = f64x2.sub(aImaginary, bImaginary);
        const cos = v128.load(w);
        const sin = v128.load(w + imaginary);
        v128.store(a, f64x2.add(aReal, bReal));
        v128.store(a + imaginary, f64x2.add(aImaginary, bImaginary));
        v128.store(b, f64x2.sub(f64x2.mul(real, cos), f64x2.mul(other, sin)));
        v128.store(b + imaginary, f64x2.add(f64x2.mul(real, sin), f64x2.mul(other, cos)));
      }
    }
  }
  // In the last stage the partners are neighbours, and the factor is 1.
  for (let a = values; a < values + 2 * imaginary; a += 16) {
    const first = load<f64>(a);
    const second = load<f64>(a, 8);
    store<f64>(a, first + second);
    store<f64>(a, first - second, 8);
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
    reversed ^= size - (size >> (ctz(i) + 1));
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
