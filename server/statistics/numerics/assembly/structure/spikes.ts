import { clamped, Doubles, meanPower } from './vector';

/** Four standard deviations of normal noise, in mean absolute deviations. */
const OUTLYING: f64 = 5;
/** The share of values at each end that may be wild without moving the fences. */
const WILD_SHARE: f64 = 0.005;
/** A value is often its own running median, which makes its departures look this much smaller than the noise. */
const OWN_MEDIAN: f64 = 1.5;
/** Sizes are skewed, so they are cut off only at this multiple of the limit for spikes. */
const SKEW_ALLOWANCE: f64 = 2;
/** Quantiles and scales are read from about this many evenly spread rows, as in structure/sample.ts. */
const SAMPLE = 2048;

/** An odd stride does not keep step with hours or months. */
function strideFor(values: Doubles): i32 {
  return (values.length / SAMPLE) | 1;
}

function meanSizeWithin(residuals: Doubles, limit: f64): f64 {
  let sum: f64 = 0;
  let count = 0;
  for (let t = 0, stride = strideFor(residuals); t < residuals.length; t += stride) {
    const size = abs(residuals[t]);
    if (isNaN(size)) continue;
    sum += size > limit ? limit : size;
    count++;
  }
  return sum / count;
}

/** The size beyond which a residual is a spike. The mean is used since the median of a zero-heavy column is 0. */
export function spikeLimit(residuals: Doubles): f64 {
  const limit = OUTLYING * meanSizeWithin(residuals, OUTLYING * meanSizeWithin(residuals, Infinity));
  return limit > 0 ? limit : Infinity;
}

export function magnitudes(values: Doubles, centre: f64, sizes: Doubles): void {
  for (let t = 0; t < sizes.length; t++) sizes[t] = abs(values[t] - centre);
  const limit = SKEW_ALLOWANCE * spikeLimit(sizes);
  for (let t = 0; t < sizes.length; t++) sizes[t] = clamped(sizes[t], 0, limit);
  const mean = meanPower(sizes, 1);
  for (let t = 0; t < sizes.length; t++) sizes[t] = sizes[t] / mean;
}

/** The lowest sampled value that is not wild, or with a `sign` of −1 the highest. `lowest` is room for the wild ones. */
function edgeOfBulk(values: Doubles, sign: f64, lowest: Doubles): f64 {
  const stride = strideFor(values);
  let count = 0;
  for (let t = 0; t < values.length; t += stride) if (!isNaN(values[t])) count++;
  const wild = <i32>ceil(WILD_SHARE * count);
  for (let k = 0; k <= wild; k++) lowest[k] = Infinity;
  for (let t = 0; t < values.length; t += stride) {
    const value = sign * values[t];
    if (!(value < lowest[wild])) continue;
    let place = wild;
    for (; place > 0 && lowest[place - 1] > value; place--) lowest[place] = lowest[place - 1];
    lowest[place] = value;
  }
  return sign * lowest[wild];
}

export function fence(values: Doubles, within: Doubles, scratch: Doubles): void {
  const low = edgeOfBulk(values, 1, scratch);
  const high = edgeOfBulk(values, -1, scratch);
  const reach = high > low ? high - low : Infinity;
  for (let t = 0; t < values.length; t++) within[t] = clamped(values[t], low - reach, high + reach);
}

// The vector unit's minimum and maximum take one instruction, and the scalar ones branch.
function lesser(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.splat(a), f64x2.splat(b)), 0);
}

function greater(a: f64, b: f64): f64 {
  return f64x2.extract_lane(f64x2.pmax(f64x2.splat(a), f64x2.splat(b)), 0);
}

/** NaN if any of them is. */
function medianOfFive(a: f64, b: f64, c: f64, d: f64, e: f64): f64 {
  if (isNaN(a + b + c + d + e)) return NaN;
  const low = greater(lesser(a, b), lesser(c, d));
  const high = lesser(greater(a, b), greater(c, d));
  return greater(lesser(low, high), lesser(greater(low, high), e));
}

export function despike(values: Doubles, calm: Doubles, departures: Doubles): void {
  const n = values.length;
  for (let t = 0; t < n; t++) {
    const at = max(2, min(n - 3, t));
    departures[t] =
      values[t] - medianOfFive(values[at - 2], values[at - 1], values[at], values[at + 1], values[at + 2]);
  }
  const limit = OWN_MEDIAN * spikeLimit(departures);
  for (let t = 0; t < n; t++) {
    const excess = abs(departures[t]) - limit;
    calm[t] = excess > 0 ? values[t] - copysign(excess, departures[t]) : values[t];
  }
}
