// AssemblyScript. Arguments of type usize are byte offsets: of a u8 array for `codes`, and else of rows of six f64,
// one for each state and then zeros. There is a row for each state, code or position.

const ROW = 48;
/** Products of likelihoods are scaled back to 1 when they pass this or its inverse. */
const FAR: f64 = 1e100;

function rowTotal(first: v128, second: v128, third: v128): f64 {
  const sums = f64x2.add(f64x2.add(first, second), third);
  return f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1);
}

/** out = Σ weights[i]·matrix[i]. */
function combine(out: usize, weights: usize, matrix: usize, states: i32): void {
  let first = f64x2.splat(0);
  let second = first;
  let third = first;
  for (const end = weights + (states << 3); weights < end; weights += 8, matrix += ROW) {
    const weight = v128.load64_splat(weights);
    first = f64x2.add(first, f64x2.mul(weight, v128.load(matrix)));
    second = f64x2.add(second, f64x2.mul(weight, v128.load(matrix, 16)));
    third = f64x2.add(third, f64x2.mul(weight, v128.load(matrix, 32)));
  }
  v128.store(out, first);
  v128.store(out, second, 16);
  v128.store(out, third, 32);
}

/** Multiplies a row by the ratios, and returns its new total. */
function weigh(row: usize, ratios: usize): f64 {
  const first = f64x2.mul(v128.load(row), v128.load(ratios));
  const second = f64x2.mul(v128.load(row, 16), v128.load(ratios, 16));
  const third = f64x2.mul(v128.load(row, 32), v128.load(ratios, 32));
  v128.store(row, first);
  v128.store(row, second, 16);
  v128.store(row, third, 32);
  return inline.always(rowTotal(first, second, third));
}

function divide(row: usize, total: f64): void {
  for (let at = row; at < row + ROW; at += 8) store<f64>(at, load<f64>(at) / total);
}

function addToRow(row: usize, factor: v128, first: v128, second: v128, third: v128): void {
  v128.store(row, f64x2.add(v128.load(row), f64x2.mul(factor, first)));
  v128.store(row, f64x2.add(v128.load(row, 16), f64x2.mul(factor, second)), 16);
  v128.store(row, f64x2.add(v128.load(row, 32), f64x2.mul(factor, third)), 32);
}

/**
 * Sets `forward` to the law of the state given the codes so far, up to a factor, and returns the log of their
 * likelihood ratio.
 */
export function filter(
  codes: usize,
  start: i32,
  end: i32,
  states: i32,
  law: usize,
  transition: usize,
  ratios: usize,
  forward: usize,
): f64 {
  let gain: f64 = 0;
  let total: f64 = 1;
  for (let t = start; t < end; t++) {
    const here = forward + t * ROW;
    if (t === start) memory.copy(here, law, ROW);
    else inline.always(combine(here, here - ROW, transition, states));
    total = inline.always(weigh(here, ratios + <i32>load<u8>(codes + t) * ROW));
    if (total < FAR && total > 1 / FAR) continue;
    divide(here, total);
    gain += Math.log(total);
    total = 1;
  }
  return gain + Math.log(total);
}

/**
 * Sets `backward` to the likelihood of the codes from each position on, given the state there, up to a factor. Adds
 * the expected states under each code to `emissions`, and the expected moves over their probability to `arrivals`.
 * That and `reversed`, the transition matrix, have a row for each state that is moved to.
 */
export function smooth(
  codes: usize,
  start: i32,
  end: i32,
  states: i32,
  reversed: usize,
  ratios: usize,
  forward: usize,
  backward: usize,
  arrivals: usize,
  emissions: usize,
): void {
  for (let t = end - 1; t >= start; t--) {
    const belief = forward + t * ROW;
    const here = backward + t * ROW;
    const code = <i32>load<u8>(codes + t) * ROW;
    const following = t < end - 1 ? states : 0;
    if (following) inline.always(combine(here, here + ROW, reversed, states));
    else for (let at = here; at < here + ROW; at += 8) store<f64>(at, 1);
    const first = f64x2.mul(v128.load(belief), v128.load(here));
    const second = f64x2.mul(v128.load(belief, 16), v128.load(here, 16));
    const third = f64x2.mul(v128.load(belief, 32), v128.load(here, 32));
    const scale = f64x2.splat(1 / inline.always(rowTotal(first, second, third)));
    inline.always(addToRow(emissions + code, scale, first, second, third));
    for (let j = 0; j < following; j++) {
      const factor = f64x2.mul(scale, v128.load64_splat(here + ROW + (j << 3)));
      inline.always(
        addToRow(arrivals + j * ROW, factor, v128.load(belief), v128.load(belief, 16), v128.load(belief, 32)),
      );
    }
    const total = inline.always(weigh(here, ratios + code));
    if (total > FAR || total < 1 / FAR) divide(here, total);
  }
}
