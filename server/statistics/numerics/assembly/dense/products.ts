import { dot, entry } from './vectors';

function addTotals(target: usize, first: v128, second: v128): void {
  const sums = f64x2.add(f64x2.shuffle(first, second, 0, 2), f64x2.shuffle(first, second, 1, 3));
  v128.store(target, f64x2.add(v128.load(target), sums));
}

/** Adds the products of four rows of A with two rows of B. Eight sums fill the processor's registers. */
function addTile(
  a: usize,
  b: usize,
  c: usize,
  strideA: usize,
  strideB: usize,
  strideC: usize,
  length: i32,
): void {
  let s0 = f64x2.splat(0);
  let s1 = s0;
  let s2 = s0;
  let s3 = s0;
  let s4 = s0;
  let s5 = s0;
  let s6 = s0;
  let s7 = s0;
  for (const end = a + (length << 3); a < end; a += 16, b += 16) {
    const first = v128.load(b);
    const second = v128.load(b + strideB);
    let row = v128.load(a);
    s0 = f64x2.add(s0, f64x2.mul(row, first));
    s1 = f64x2.add(s1, f64x2.mul(row, second));
    row = v128.load(a + strideA);
    s2 = f64x2.add(s2, f64x2.mul(row, first));
    s3 = f64x2.add(s3, f64x2.mul(row, second));
    row = v128.load(a + 2 * strideA);
    s4 = f64x2.add(s4, f64x2.mul(row, first));
    s5 = f64x2.add(s5, f64x2.mul(row, second));
    row = v128.load(a + 3 * strideA);
    s6 = f64x2.add(s6, f64x2.mul(row, first));
    s7 = f64x2.add(s7, f64x2.mul(row, second));
  }
  addTotals(c, s0, s1);
  addTotals(c + strideC, s2, s3);
  addTotals(c + 2 * strideC, s4, s5);
  addTotals(c + 3 * strideC, s6, s7);
}

/**
 * The lower triangle of C += A·Aᵀ. A is size × length, in rows `apart` entries apart; size is a multiple of 4 and
 * length of 2.
 */
export function addGram(a: usize, c: usize, size: i32, apart: i32, length: i32): void {
  const stride = apart << 3;
  for (let i = 0; i < size; i += 4) {
    for (let j = 0; j < i + 4; j += 2) {
      addTile(a + i * stride, a + j * stride, c + ((i * size + j) << 3), stride, stride, size << 3, length);
    }
  }
}

/** C += L·Bᵀ. L is lower triangular and size × size, B is count × size; size is a multiple of 4 and count of 2. */
export function addLowerProduct(l: usize, b: usize, c: usize, size: i32, count: i32): void {
  const stride = size << 3;
  for (let i = 0; i < size; i += 4) {
    for (let j = 0; j < count; j += 2) {
      addTile(l + i * stride, b + j * stride, c + ((i * count + j) << 3), stride, stride, count << 3, i + 4);
    }
  }
}

/** C += A·Bᵀ. A is rows × length and B is count × length; rows is a multiple of 4, count and length of 2. */
export function addProduct(a: usize, b: usize, c: usize, rows: i32, count: i32, length: i32): void {
  const stride = length << 3;
  for (let i = 0; i < rows; i += 4) {
    for (let j = 0; j < count; j += 2) {
      addTile(a + i * stride, b + j * stride, c + ((i * count + j) << 3), stride, stride, count << 3, length);
    }
  }
}

/** out = A·x, for the first `length` entries of each of A's rows, which lie `stride` entries apart. */
export function multiplyVector(a: usize, x: usize, out: usize, rows: i32, stride: i32, length: i32): void {
  for (let i = 0; i < rows; i++) store<f64>(out + (i << 3), dot(a + ((i * stride) << 3), x, length));
}

/**
 * Adds to the lower triangle of C the products of columns that are `length` long, and start at the u32 offsets in
 * `starts`. The bytes of `follows` mark each column that is the next lag of the one before. Two such columns get
 * only what they add to the product of those before them, which is what lies at the two ends.
 */
export function addLaggedGram(starts: usize, follows: usize, c: usize, size: i32, length: i32): void {
  for (let i = 0; i < size; i++) {
    const a = load<u32>(starts + (i << 2));
    for (let j = 0; j <= i; j++) {
      const b = load<u32>(starts + (j << 2));
      const sum =
        load<u8>(follows + i) & load<u8>(follows + j)
          ? entry(a, 0) * entry(b, 0) - entry(a, length) * entry(b, length)
          : dot(a, b, length);
      store<f64>(c + ((i * size + j) << 3), entry(c, i * size + j) + sum);
    }
  }
}
