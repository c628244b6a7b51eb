// AssemblyScript. Arguments of type usize are byte offsets of f64 arrays.
// `bands` holds them in twos: their cosines, sines, log |1 − e^(iω)|², widths and variances.
// `terms` holds the p coefficients of the AR polynomial and then the q of the MA one, each of which starts 1 + ….

const COS = 0;
const SIN = 16;
const LOG_DIFFERENCE = 32;
const WIDTH = 48;
const VARIANCE = 64;
const PAIR = 80;

let real = f64x2.splat(0);
let imaginary = f64x2.splat(0);

/** Leaves 1 + Σ c·e^(ikω) in `real` and `imaginary`, and returns its squared size. */
function evaluate(coefficients: usize, count: i32, cos: v128, sin: v128): v128 {
  let x = f64x2.splat(0);
  let y = x;
  for (let k = count - 1; k >= 0; k--) {
    const shifted = f64x2.add(x, v128.load64_splat(coefficients + (k << 3)));
    x = f64x2.sub(f64x2.mul(shifted, cos), f64x2.mul(y, sin));
    y = f64x2.add(f64x2.mul(shifted, sin), f64x2.mul(y, cos));
  }
  real = f64x2.add(x, f64x2.splat(1));
  imaginary = y;
  return f64x2.add(f64x2.mul(real, real), f64x2.mul(y, y));
}

/** Writes the derivative of the log spectrum by each coefficient, and returns the polynomial's squared size. */
function slopes(coefficients: usize, count: i32, cos: v128, sin: v128, into: usize): v128 {
  const size = evaluate(coefficients, count, cos, sin);
  const scale = f64x2.div(f64x2.splat(2), size);
  let x = f64x2.mul(real, scale);
  let y = f64x2.neg(f64x2.mul(imaginary, scale));
  for (let k = 0; k < count; k++) {
    const turned = f64x2.sub(f64x2.mul(x, cos), f64x2.mul(y, sin));
    y = f64x2.add(f64x2.mul(x, sin), f64x2.mul(y, cos));
    x = turned;
    v128.store(into + (k << 4), x);
  }
  return size;
}

/** The variance of two bands that is left after a filter with this gain, and differencing d times. */
function filtered(pair: usize, gain: v128, d: f64): v128 {
  const left = f64x2.mul(v128.load(pair, VARIANCE), gain);
  if (d === 0) return left;
  const first = Math.exp(d * load<f64>(pair, LOG_DIFFERENCE));
  const second = Math.exp(d * load<f64>(pair + 8, LOG_DIFFERENCE));
  return f64x2.mul(left, f64x2.replace_lane(f64x2.splat(first), 1, second));
}

/** The share of variance that the model fails to predict. */
export function unexplained(bands: usize, pairs: i32, terms: usize, p: i32, q: i32, d: f64): f64 {
  let sums = f64x2.splat(0);
  for (let pair = bands; pair < bands + pairs * PAIR; pair += PAIR) {
    const cos = v128.load(pair, COS);
    const sin = v128.load(pair, SIN);
    const gain = f64x2.div(evaluate(terms, p, cos, sin), evaluate(terms + (p << 3), q, cos, sin));
    sums = f64x2.add(sums, filtered(pair, gain, d));
  }
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/**
 * Adds to `sums`, for each parameter in the order ar, ma, d, its gradient and its row of the information's lower
 * triangle, each as two parts that are still to be added. `slope` has room for two numbers a parameter.
 */
export function addScores(
  bands: usize,
  pairs: i32,
  terms: usize,
  p: i32,
  q: i32,
  d: f64,
  current: f64,
  slope: usize,
  sums: usize,
): void {
  const count = p + q + (d === 0 ? 0 : 1);
  for (let pair = bands; pair < bands + pairs * PAIR; pair += PAIR) {
    const cos = v128.load(pair, COS);
    const sin = v128.load(pair, SIN);
    const width = v128.load(pair, WIDTH);
    const gain = f64x2.div(
      slopes(terms, p, cos, sin, slope),
      slopes(terms + (p << 3), q, cos, sin, slope + (p << 4)),
    );
    if (d !== 0) v128.store(slope + ((p + q) << 4), f64x2.neg(v128.load(pair, LOG_DIFFERENCE)));
    const excess = f64x2.sub(f64x2.div(filtered(pair, gain, d), f64x2.splat(current)), width);
    let at = sums;
    for (let i = 0; i < count; i++) {
      const own = v128.load(slope + (i << 4));
      v128.store(at, f64x2.add(v128.load(at), f64x2.mul(excess, own)));
      at += 16;
      const weighted = f64x2.mul(width, own);
      for (let j = 0; j <= i; j++, at += 16)
        v128.store(at, f64x2.add(v128.load(at), f64x2.mul(weighted, v128.load(slope + (j << 4)))));
    }
  }
}
