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
