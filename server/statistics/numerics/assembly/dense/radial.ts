// V8 builds a vector constant anew at each use, which takes longer than the arithmetic. A load does not.
/** 1/k!, from k = 0. */
const TAYLOR = memory.data<f64>([
  1,
  1,
  1.0 / 2,
  1.0 / 6,
  1.0 / 24,
  1.0 / 120,
  1.0 / 720,
  1.0 / 5040,
  1.0 / 40320,
  1.0 / 362880,
  1.0 / 3628800,
  1.0 / 39916800,
]);
const MINUS_LOG2E = memory.data<f64>([-Math.LOG2E]);
const MINUS_LN2 = memory.data<f64>([-Math.LN2]);
/** Adding 1.5·2⁵² rounds to a whole number and leaves it in the low bits, here with the bias of an exponent. */
const ROUNDER = memory.data<f64>([6755399441055744.0 + 1023]);
/** A kernel is nil long before this distance, and further on its exponent would leave the range of a double. */
const FURTHEST = memory.data<f64>([200]);

/** Terms k and k + 1 of the series, over xᵏ. */
function twoTerms(x: v128, k: i32): v128 {
  return f64x2.add(v128.load64_splat(TAYLOR + 8 * k), f64x2.mul(x, v128.load64_splat(TAYLOR + 8 * k + 8)));
}

function fourTerms(x: v128, square: v128, k: i32): v128 {
  return f64x2.add(inline.always(twoTerms(x, k)), f64x2.mul(square, inline.always(twoTerms(x, k + 2))));
}

/** exp(−r) for r ≥ 0, to about 1e-14: a power of two times a Taylor polynomial in what is left. */
function decay(r: v128): v128 {
  const rounder = v128.load64_splat(ROUNDER);
  const shifted = f64x2.add(f64x2.mul(r, v128.load64_splat(MINUS_LOG2E)), rounder);
  const x = f64x2.sub(f64x2.mul(f64x2.sub(shifted, rounder), v128.load64_splat(MINUS_LN2)), r);
  const square = f64x2.mul(x, x);
  const fourth = f64x2.mul(square, square);
  let sum = inline.always(fourTerms(x, square, 8));
  sum = f64x2.add(inline.always(fourTerms(x, square, 4)), f64x2.mul(fourth, sum));
  sum = f64x2.add(inline.always(fourTerms(x, square, 0)), f64x2.mul(fourth, sum));
  return f64x2.mul(sum, i64x2.shl(shifted, 52));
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
    v128.store(out + (j << 3), squared ? first : f64x2.sqrt(first));
    v128.store(out + (j << 3), squared ? second : f64x2.sqrt(second), 16);
  }
  const linears = f64x2.splat(linear);
  const quadratics = f64x2.splat(quadratic);
  for (let at = out, end = out + (count << 3); at < end; at += 16) {
    const r = f64x2.pmin(v128.load(at), v128.load64_splat(FURTHEST));
    const rest = f64x2.mul(r, f64x2.add(linears, f64x2.mul(r, quadratics)));
    v128.store(at, f64x2.mul(f64x2.add(v128.load64_splat(TAYLOR), rest), inline.always(decay(r))));
  }
}
