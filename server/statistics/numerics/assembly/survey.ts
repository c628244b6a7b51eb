// AssemblyScript. Each function adds a stretch of f64 values to the f64 totals at `totals`, passing over NaN.

/** The totals are the count, sum, least and greatest of the values other than `excluded`, and how many are fractions. */
export function addExtent(values: usize, pairs: usize, totals: usize, excluded: f64): void {
  const unwanted = f64x2.splat(excluded);
  let counts = i64x2.splat(0);
  let fractions = i64x2.splat(0);
  let sums = f64x2.splat(0);
  let least = v128.load64_splat(totals + 16);
  let greatest = v128.load64_splat(totals + 24);
  for (let at = values; at < values + 16 * pairs; at += 16) {
    const pair = v128.load(at);
    // A true comparison is −1.
    const kept = v128.and(f64x2.eq(pair, pair), f64x2.ne(pair, unwanted));
    const keptOrNaN = v128.or(pair, v128.not(kept));
    counts = i64x2.sub(counts, kept);
    fractions = i64x2.sub(fractions, f64x2.lt(f64x2.floor(keptOrNaN), keptOrNaN));
    sums = f64x2.add(sums, v128.and(pair, kept));
    least = f64x2.pmin(least, keptOrNaN);
    greatest = f64x2.pmax(greatest, keptOrNaN);
  }
  add(totals, <f64>(i64x2.extract_lane(counts, 0) + i64x2.extract_lane(counts, 1)));
  add(totals + 8, f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1));
  store<f64>(totals + 16, min(f64x2.extract_lane(least, 0), f64x2.extract_lane(least, 1)));
  store<f64>(totals + 24, max(f64x2.extract_lane(greatest, 0), f64x2.extract_lane(greatest, 1)));
  add(totals + 32, <f64>(i64x2.extract_lane(fractions, 0) + i64x2.extract_lane(fractions, 1)));
}

/** The totals are the sums of (value − origin)·scale and of its square. */
export function addDeviations(values: usize, pairs: usize, totals: usize, origin: f64, scale: f64): void {
  let sums = f64x2.splat(0);
  let squares = sums;
  for (let at = values; at < values + 16 * pairs; at += 16) {
    const scaled = f64x2.mul(f64x2.sub(v128.load(at), f64x2.splat(origin)), f64x2.splat(scale));
    const deviations = v128.and(scaled, f64x2.eq(scaled, scaled));
    sums = f64x2.add(sums, deviations);
    squares = f64x2.add(squares, f64x2.mul(deviations, deviations));
  }
  add(totals, f64x2.extract_lane(sums, 0) + f64x2.extract_lane(sums, 1));
  add(totals + 8, f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1));
}

/** The totals are the steps up, down and to the same value, the least and the greatest step, and the last value. */
export function addSteps(values: usize, pairs: usize, totals: usize): void {
  let rises = 0;
  let falls = 0;
  let stays = 0;
  let least = load<f64>(totals + 24);
  let greatest = load<f64>(totals + 32);
  let previous = load<f64>(totals + 40);
  for (let at = values; at < values + 16 * pairs; at += 8) {
    const value = load<f64>(at);
    if (isNaN(value)) continue;
    rises += <i32>(value > previous);
    falls += <i32>(value < previous);
    stays += <i32>(value == previous);
    if (value - previous < least) least = value - previous;
    if (value - previous > greatest) greatest = value - previous;
    previous = value;
  }
  add(totals, rises);
  add(totals + 8, falls);
  add(totals + 16, stays);
  store<f64>(totals + 24, least);
  store<f64>(totals + 32, greatest);
  store<f64>(totals + 40, previous);
}

function add(total: usize, amount: f64): void {
  store<f64>(total, load<f64>(total) + amount);
}
