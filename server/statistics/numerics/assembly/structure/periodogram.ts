import { Doubles, meanPower } from './vector';

export function bridge(values: Doubles, filled: Doubles): void {
  let last = -1;
  for (let t = 0; t < values.length; t++) {
    if (isNaN(values[t])) continue;
    for (let hole = last + 1; hole < t; hole++)
      filled[hole] =
        last < 0 ? values[t] : values[last] + ((values[t] - values[last]) * (hole - last)) / (t - last);
    filled[t] = values[t];
    last = t;
  }
  for (let hole = last + 1; last >= 0 && hole < values.length; hole++) filled[hole] = values[last];
}

export function prewhiten(values: Doubles, x: Doubles): void {
  bridge(values, x);
  const mean = meanPower(x, 1);
  let products: f64 = 0;
  let squares: f64 = 0;
  for (let t = 1; t < x.length; t++) {
    products += (x[t] - mean) * (x[t - 1] - mean);
    squares += (x[t] - mean) * (x[t] - mean);
  }
  const slope = products > 0 && squares > 0 ? products / squares : 0;
  for (let t = x.length - 1; t > 0; t--) x[t] = x[t] - mean - slope * (x[t - 1] - mean);
  x[0] = 0;
}

/** Hann's window, sin²(π(t + ½)/n). The angle is turned on from row to row, given the cos and sin of π/2n. */
export function taper(values: Doubles, cos: f64, sin: f64, tapered: Doubles): void {
  const stepCos = cos * cos - sin * sin;
  const stepSin = 2 * sin * cos;
  for (let t = 0; t < values.length; t++) {
    tapered[t] = values[t] * sin * sin;
    const nextCos = cos * stepCos - sin * stepSin;
    sin = sin * stepCos + cos * stepSin;
    cos = nextCos;
  }
}

/** Fourier frequencies to each side that give a peak's background. The taper spreads a line over the nearest. */
const NEAREST = 2;
const FARTHEST = 30;
/** Beyond this many, a neighbour above counts only with its partner below, lest a falling spectrum make a peak. */
const UNPAIRED = 8;
const QUICK_NEIGHBOURS = 8;
const QUICK_SLACK: f64 = 3;

/** The periodogram is mirrored at its last ordinate. */
function ordinate(power: Doubles, j: i32): f64 {
  return power[j < power.length ? j : 2 * (power.length - 1) - j];
}

/** A quick test that spares most maxima the median: half of the next ordinates are not far above the `limit`. */
function fallsAway(limit: f64, power: Doubles, j: i32, bin: f64): bool {
  let under = 0;
  for (let k = NEAREST; k < NEAREST + QUICK_NEIGHBOURS; k++)
    under += <i32>(
      (ordinate(power, min(j + <i32>(k * bin + 0.5), 2 * power.length - 3)) < QUICK_SLACK * limit)
    );
  return 2 * under >= QUICK_NEIGHBOURS;
}

/** The median of the ordinates around j, or Infinity as soon as it is clear that it is not under the `limit`. */
function backgroundUnder(limit: f64, power: Doubles, j: i32, bin: f64, rows: i32, lower: Doubles): f64 {
  let count = 0;
  let under = 0;
  for (let k = NEAREST; k <= FARTHEST && 4 * k < rows; k++) {
    const offset = <i32>(k * bin + 0.5);
    const paired = j - offset >= bin;
    for (let side = paired ? -1 : 1; side <= 1 && (paired || k <= UNPAIRED); side += 2) {
      lower[under] = ordinate(power, j + side * offset);
      under += <i32>(lower[under] < limit);
      count++;
    }
    if (count - under > FARTHEST - NEAREST) return Infinity;
  }
  if (under <= count >> 1) return Infinity;
  for (let k = 1; k < under; k++) {
    const value = lower[k];
    let place = k;
    for (; place > 0 && lower[place - 1] > value; place--) lower[place] = lower[place - 1];
    lower[place] = value;
  }
  return lower[count >> 1];
}

/**
 * Lists the local maxima from ordinate `first` on that are over `factor` times the median around them, each as its
 * index and that median, until `found` is full. `bin` is the ordinates to a Fourier frequency.
 */
export function findPeaks(
  power: Doubles,
  first: i32,
  bin: f64,
  rows: i32,
  factor: f64,
  found: Doubles,
  scratch: Doubles,
): void {
  for (let j = first, k = 0; j < power.length && k < found.length; j++) {
    if (!(power[j] > power[j - 1] && power[j] >= ordinate(power, j + 1))) continue;
    const limit = power[j] / factor;
    if (!fallsAway(limit, power, j, bin)) continue;
    const median = backgroundUnder(limit, power, j, bin, rows, scratch);
    if (median === Infinity) continue;
    found[k] = j;
    found[k + 1] = median;
    k += 2;
  }
}
