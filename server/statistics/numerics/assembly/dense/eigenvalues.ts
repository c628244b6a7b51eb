import { entry } from './vectors';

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
