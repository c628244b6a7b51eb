// AssemblyScript. Arguments of type usize are byte offsets of f64 arrays; matrices are stored row by row.

function total(pair: v128): f64 {
  return f64x2.extract_lane(pair, 0) + f64x2.extract_lane(pair, 1);
}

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

/** The lower triangle of C += A·Aᵀ. A is size × length; size is a multiple of 4 and length of 2. */
export function addGram(a: usize, c: usize, size: i32, length: i32): void {
  const stride = length << 3;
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

function dot(a: usize, b: usize, length: i32): f64 {
  let even = f64x2.splat(0);
  let odd = even;
  let k = 0;
  for (; k + 4 <= length; k += 4) {
    even = f64x2.add(even, f64x2.mul(v128.load(a + (k << 3)), v128.load(b + (k << 3))));
    odd = f64x2.add(odd, f64x2.mul(v128.load(a + (k << 3), 16), v128.load(b + (k << 3), 16)));
  }
  let sum = total(f64x2.add(even, odd));
  for (; k < length; k++) sum += load<f64>(a + (k << 3)) * load<f64>(b + (k << 3));
  return sum;
}

/** y += factor·x. */
function addScaled(y: usize, x: usize, factor: f64, length: i32): void {
  const factors = f64x2.splat(factor);
  let k = 0;
  for (; k + 2 <= length; k += 2) {
    v128.store(y + (k << 3), f64x2.add(v128.load(y + (k << 3)), f64x2.mul(factors, v128.load(x + (k << 3)))));
  }
  if (k < length) store<f64>(y + (k << 3), load<f64>(y + (k << 3)) + factor * load<f64>(x + (k << 3)));
}

/** Returns a·x, and in the same pass over a adds factor·a to y. */
function dotAndAdd(a: usize, x: usize, y: usize, factor: f64, length: i32): f64 {
  const factors = f64x2.splat(factor);
  let sums = f64x2.splat(0);
  let at: usize = 0;
  for (const end = <usize>((length & ~1) << 3); at < end; at += 16) {
    const pair = v128.load(a + at);
    sums = f64x2.add(sums, f64x2.mul(pair, v128.load(x + at)));
    v128.store(y + at, f64x2.add(v128.load(y + at), f64x2.mul(factors, pair)));
  }
  if (!(length & 1)) return total(sums);
  store<f64>(y + at, load<f64>(y + at) + factor * load<f64>(a + at));
  return total(sums) + load<f64>(a + at) * load<f64>(x + at);
}

/** y −= p·u + q·v. */
function subtractTwo(y: usize, u: usize, p: f64, v: usize, q: f64, length: i32): void {
  const ps = f64x2.splat(p);
  const qs = f64x2.splat(q);
  let at: usize = 0;
  for (const end = <usize>((length & ~1) << 3); at < end; at += 16) {
    const both = f64x2.add(f64x2.mul(ps, v128.load(u + at)), f64x2.mul(qs, v128.load(v + at)));
    v128.store(y + at, f64x2.sub(v128.load(y + at), both));
  }
  if (length & 1) store<f64>(y + at, load<f64>(y + at) - (p * load<f64>(u + at) + q * load<f64>(v + at)));
}

/** out = A·x, for the first `length` entries of each of A's rows, which lie `stride` entries apart. */
export function multiplyVector(a: usize, x: usize, out: usize, rows: i32, stride: i32, length: i32): void {
  for (let i = 0; i < rows; i++) store<f64>(out + (i << 3), dot(a + ((i * stride) << 3), x, length));
}

/**
 * Householder's reduction of a symmetric matrix, given by its lower triangle (Golub and Van Loan, §8.3.1).
 * The diagonal stays in place and the subdiagonal goes to `below`. Left of the diagonal, row i then holds
 * the vector v of the reflection I − v·vᵀ. `work` has room for one row.
 */
export function tridiagonalise(a: usize, size: i32, below: usize, work: usize): void {
  for (let i = size - 1; i > 0; i--) {
    const v = a + ((i * size) << 3);
    const last = load<f64>(v + ((i - 1) << 3));
    const norm = copysign(sqrt(dot(v, v, i)), last);
    store<f64>(below + (i << 3), -norm);
    const scale = abs(norm) > 1e-140 ? 1 / sqrt(norm * (norm + last)) : 0;
    store<f64>(v + ((i - 1) << 3), last + norm);
    for (let j = 0; j < i; j++) store<f64>(v + (j << 3), load<f64>(v + (j << 3)) * scale);
    for (let j = 0; j < i; j++) {
      const row = a + ((j * size) << 3);
      const along = load<f64>(v + (j << 3));
      store<f64>(work + (j << 3), dotAndAdd(row, v, work, along, j) + along * load<f64>(row + (j << 3)));
    }
    addScaled(work, v, -dot(work, v, i) / 2, i);
    for (let j = 0; j < i; j++) {
      const row = a + ((j * size) << 3);
      subtractTwo(row, work, load<f64>(v + (j << 3)), v, load<f64>(work + (j << 3)), j + 1);
    }
  }
}

function entry(array: usize, index: i32): f64 {
  return load<f64>(array + (index << 3));
}

/** Sets the rows of `basis`, which starts as zeros, to the basis in which `tridiagonalise` left the matrix. */
export function reflectedBasis(reflections: usize, size: i32, basis: usize): void {
  for (let i = 0; i < size; i++) {
    store<f64>(basis + ((i * size + i) << 3), 1);
    const v = reflections + ((i * size) << 3);
    for (let j = 0; j < i; j++) {
      const row = basis + ((j * size) << 3);
      addScaled(row, v, -dot(row, v, i), i);
    }
  }
}

/** (x, y) becomes (cos·x − sin·y, sin·x + cos·y). */
function rotate(x: usize, y: usize, cos: f64, sin: f64, length: i32): void {
  const c = f64x2.splat(cos);
  const s = f64x2.splat(sin);
  for (let k = 0; k < length; k += 2) {
    const first = v128.load(x + (k << 3));
    const second = v128.load(y + (k << 3));
    const turnedFirst = f64x2.sub(f64x2.mul(c, first), f64x2.mul(s, second));
    const turnedSecond = f64x2.add(f64x2.mul(s, first), f64x2.mul(c, second));
    if (k + 1 < length) {
      v128.store(x + (k << 3), turnedFirst);
      v128.store(y + (k << 3), turnedSecond);
    } else {
      v128.store64_lane(x + (k << 3), turnedFirst, 0);
      v128.store64_lane(y + (k << 3), turnedSecond, 0);
    }
  }
}

/** One implicit QR step with Wilkinson's shift on rows `first` to `last` (Golub and Van Loan, §8.3.5). */
function chaseBulge(diagonal: usize, below: usize, first: i32, last: i32, basis: usize, width: i32): void {
  const half = (entry(diagonal, last - 1) - entry(diagonal, last)) / 2;
  const square = entry(below, last) * entry(below, last);
  const shift = entry(diagonal, last) - square / (half + copysign(sqrt(half * half + square), half));
  let x = entry(diagonal, first) - shift;
  let bulge = entry(below, first + 1);
  for (let k = first; k < last; k++) {
    const norm = sqrt(x * x + bulge * bulge);
    const cos = norm > 0 ? x / norm : 1;
    const sin = norm > 0 ? -bulge / norm : 0;
    if (k > first) store<f64>(below + (k << 3), norm);
    const gap = entry(diagonal, k) - entry(diagonal, k + 1);
    const between = entry(below, k + 1);
    const moved = sin * (sin * gap + 2 * cos * between);
    store<f64>(diagonal + (k << 3), entry(diagonal, k) - moved);
    store<f64>(diagonal + (k << 3), entry(diagonal, k + 1) + moved, 8);
    x = cos * sin * gap + (cos * cos - sin * sin) * between;
    store<f64>(below + (k << 3), x, 8);
    if (k + 1 < last) {
      bulge = -sin * entry(below, k + 2);
      store<f64>(below + (k << 3), cos * entry(below, k + 2), 16);
    }
    rotate(basis + ((k * width) << 3), basis + (((k + 1) * width) << 3), cos, sin, width);
  }
}

/**
 * Turns the diagonal of a tridiagonal matrix into its eigenvalues, and the rows of `basis`, which are `width` long,
 * into its eigenvectors. Entries of `below` up to `negligible` count as 0. False if it does not converge.
 */
export function diagonalise(
  diagonal: usize,
  below: usize,
  size: i32,
  negligible: f64,
  basis: usize,
  width: i32,
): bool {
  for (let last = size - 1, steps = 0; last > 0; steps++) {
    if (steps > 30 * size) return false;
    let first = last;
    while (first > 0 && !(abs(entry(below, first)) <= negligible)) first--;
    if (first === last) last--;
    else chaseBulge(diagonal, below, first, last, basis, width);
  }
  return true;
}

/**
 * Sets `inverse`, which starts as zeros, to the inverse of the Cholesky factor of a matrix given by its lower triangle,
 * which it overwrites. No pivot's square is taken to be below `least`.
 */
export function invertRoot(a: usize, size: i32, least: f64, inverse: usize): void {
  for (let i = 0; i < size; i++) {
    const row = a + ((i * size) << 3);
    const out = inverse + ((i * size) << 3);
    for (let j = 0; j < i; j++) {
      const rest = entry(row, j) - dot(row, a + ((j * size) << 3), j);
      store<f64>(row + (j << 3), rest * entry(inverse, j * size + j));
    }
    const scale = 1 / sqrt(max(least, entry(row, i) - dot(row, row, i)));
    for (let j = 0; j < i; j++) addScaled(out, inverse + ((j * size) << 3), -scale * entry(row, j), j + 1);
    store<f64>(out + (i << 3), scale);
  }
}

/** exp(x) for x ≤ 0, to about 1e-15: a power of two times a Taylor polynomial in what is left. */
function exponential(x: v128): v128 {
  x = f64x2.pmax(x, f64x2.splat(-200));
  // Adding 1.5·2⁵² rounds to a whole number, and leaves it in the low bits.
  const rounder = f64x2.splat(6755399441055744.0 + 1023);
  const shifted = f64x2.add(f64x2.mul(x, f64x2.splat(Math.LOG2E)), rounder);
  const r = f64x2.sub(x, f64x2.mul(f64x2.sub(shifted, rounder), f64x2.splat(Math.LN2)));
  const r2 = f64x2.mul(r, r);
  const r4 = f64x2.mul(r2, r2);
  const low = f64x2.add(line(r, 1, 1), f64x2.mul(r2, line(r, 1.0 / 2, 1.0 / 6)));
  const middle = f64x2.add(line(r, 1.0 / 24, 1.0 / 120), f64x2.mul(r2, line(r, 1.0 / 720, 1.0 / 5040)));
  const high = f64x2.add(
    line(r, 1.0 / 40320, 1.0 / 362880),
    f64x2.mul(r2, line(r, 1.0 / 3628800, 1.0 / 39916800)),
  );
  return f64x2.mul(
    f64x2.add(low, f64x2.mul(r4, f64x2.add(middle, f64x2.mul(r4, high)))),
    i64x2.shl(shifted, 52),
  );
}

function line(x: v128, intercept: f64, slope: f64): v128 {
  return f64x2.add(f64x2.splat(intercept), f64x2.mul(x, f64x2.splat(slope)));
}

/**
 * out[j] = (1 + linear·r + quadratic·r²)·exp(−r) for j below count, where r is the distance from the point to
 * centre j, or its square. `centres` holds one row of `count` entries a dimension; count is a multiple of 4.
 */
export function radialValues(
  point: usize,
  centres: usize,
  out: usize,
  dimensions: i32,
  count: i32,
  squared: bool,
  linear: f64,
  quadratic: f64,
): void {
  for (let j = 0; j < count; j += 4) {
    let first = f64x2.splat(0);
    let second = first;
    for (let d = 0; d < dimensions; d++) {
      const coordinate = v128.load64_splat(point + (d << 3));
      const near = f64x2.sub(v128.load(centres + ((d * count + j) << 3)), coordinate);
      const far = f64x2.sub(v128.load(centres + ((d * count + j) << 3), 16), coordinate);
      first = f64x2.add(first, f64x2.mul(near, near));
      second = f64x2.add(second, f64x2.mul(far, far));
    }
    v128.store(out + (j << 3), first);
    v128.store(out + (j << 3), second, 16);
  }
  for (let j = 0; j < count; j += 2) {
    const square = f64x2.pmin(v128.load(out + (j << 3)), f64x2.splat(40000));
    const r = squared ? square : f64x2.sqrt(square);
    const factor = f64x2.add(f64x2.splat(1), f64x2.mul(r, line(r, linear, quadratic)));
    v128.store(out + (j << 3), f64x2.mul(factor, exponential(f64x2.neg(r))));
  }
}
