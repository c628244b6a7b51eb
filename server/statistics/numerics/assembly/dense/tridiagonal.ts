// Householder's reduction of a symmetric matrix to a tridiagonal one (Golub and Van Loan, §8.3.1).
import { addScaled, dot, entry, subtractTwo } from './vectors';

/** Turns the first `length` entries of a row into the v whose I − v·vᵀ leaves only the last, and returns that one. */
function makeReflection(v: usize, length: i32): f64 {
  const last = entry(v, length - 1);
  const norm = copysign(sqrt(dot(v, v, length)), last);
  const scale = abs(norm) > 1e-140 ? 1 / sqrt(norm * (norm + last)) : 0;
  store<f64>(v + ((length - 1) << 3), last + norm);
  for (let j = 0; j < length; j++) store<f64>(v + (j << 3), entry(v, j) * scale);
  return -norm;
}

/** What `updateAndMultiply` does, for rows j and j + 1 left of column j, which is even. */
function updateTwoRows(upper: usize, lower: usize, j: i32, v: usize, w: usize, u: usize, p: usize): void {
  const upperV = v128.load64_splat(v + (j << 3));
  const upperW = v128.load64_splat(w + (j << 3));
  const upperU = v128.load64_splat(u + (j << 3));
  const lowerV = v128.load64_splat(v + (j << 3), 8);
  const lowerW = v128.load64_splat(w + (j << 3), 8);
  const lowerU = v128.load64_splat(u + (j << 3), 8);
  let upperSum = f64x2.splat(0);
  let lowerSum = upperSum;
  for (let at: usize = 0, end = <usize>(j << 3); at < end; at += 16) {
    const vs = v128.load(v + at);
    const ws = v128.load(w + at);
    const first = f64x2.sub(v128.load(upper + at), f64x2.add(f64x2.mul(upperV, ws), f64x2.mul(upperW, vs)));
    const second = f64x2.sub(v128.load(lower + at), f64x2.add(f64x2.mul(lowerV, ws), f64x2.mul(lowerW, vs)));
    v128.store(upper + at, first);
    v128.store(lower + at, second);
    const us = v128.load(u + at);
    upperSum = f64x2.add(upperSum, f64x2.mul(first, us));
    lowerSum = f64x2.add(lowerSum, f64x2.mul(second, us));
    const both = f64x2.add(f64x2.mul(first, upperU), f64x2.mul(second, lowerU));
    v128.store(p + at, f64x2.add(v128.load(p + at), both));
  }
  const sums = f64x2.add(f64x2.shuffle(upperSum, lowerSum, 0, 2), f64x2.shuffle(upperSum, lowerSum, 1, 3));
  v128.store(p + (j << 3), sums);
}

/** The same for row j, from column `from` to the diagonal. */
function updateRow(row: usize, j: i32, from: i32, v: usize, w: usize, u: usize, p: usize): void {
  const at = from << 3;
  subtractTwo(row + at, w + at, entry(v, j), v + at, entry(w, j), j + 1 - from);
  addScaled(p + at, row + at, entry(u, j), j - from);
  store<f64>(p + (j << 3), entry(p, j) + dot(row + at, u + at, j + 1 - from));
}

/** A −= v·wᵀ + w·vᵀ on the first `rows` rows, and then p = A·u. One pass does both, as a large A is slow to read. */
function updateAndMultiply(a: usize, size: i32, rows: i32, v: usize, w: usize, u: usize, p: usize): void {
  for (let j = 0; j < rows; j += 2) {
    const row = a + ((j * size) << 3);
    if (j + 1 < rows) {
      updateTwoRows(row, row + (size << 3), j, v, w, u, p);
      updateRow(row, j, j, v, w, u, p);
      updateRow(row + (size << 3), j + 1, j, v, w, u, p);
    } else {
      store<f64>(p + (j << 3), 0);
      updateRow(row, j, 0, v, w, u, p);
    }
  }
}

/**
 * The matrix is given by its lower triangle. The diagonal stays in place and the subdiagonal goes to `below`. Left of
 * the diagonal, row i then holds the vector v of the reflection I − v·vᵀ. `work` holds two rows of zeros.
 */
export function tridiagonalise(a: usize, size: i32, below: usize, work: usize): void {
  // Each reflection is applied in the pass that prepares the next. Before the first, v and w are 0.
  let v = work;
  let w = work;
  let spare = work + (size << 3);
  for (let i = size - 1; i >= 0; i--) {
    const u = a + ((i * size) << 3);
    subtractTwo(u, w, entry(v, i), v, entry(w, i), i + 1);
    if (i === 0) break;
    store<f64>(below + (i << 3), makeReflection(u, i));
    const p = spare;
    updateAndMultiply(a, size, i, v, w, u, p);
    addScaled(p, u, -dot(p, u, i) / 2, i);
    spare = w;
    v = u;
    w = p;
  }
}

/** Takes `count` vectors into the basis in which `tridiagonalise` left the matrix, or back from it. */
export function reflect(reflections: usize, size: i32, vectors: usize, count: i32, back: bool): void {
  for (let step = 1; step < size; step++) {
    const i = back ? step : size - step;
    const v = reflections + ((i * size) << 3);
    for (let k = 0; k < count; k++) {
      const x = vectors + ((k * size) << 3);
      addScaled(x, v, -dot(x, v, i), i);
    }
  }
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
