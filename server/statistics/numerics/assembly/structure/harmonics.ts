// `cos` and `sin` hold one entry a slot, and harmonic h of slot s is entry h·s mod slots.
// `waves` holds the coefficients of cos and sin in turn, for the harmonics 1, 2, ...
import { spikeLimit } from './spikes';
import { clamped, Doubles, Integers, meanPower, turned } from './vector';

/** Harmonics are orthogonal unless holes favour some slots, so few sweeps are needed. */
const SWEEPS = 3;
/** Reweighting goes on while it halves the residuals, which happens only with hardly any noise. */
const FEWEST_ROUNDS = 2;
const MOST_ROUNDS = 10;
/** A harmonic that the filled slots can hardly see is held back by this share of the weight. */
const RIDGE: f64 = 1e-3;

/** The centred moving average of 2·half rows, in which the two ends count half. */
function movingAverage(values: Doubles, half: i32, average: Doubles): void {
  let sum: f64 = 0;
  let count: f64 = 0;
  for (let t = 0; t < values.length; t++) {
    const entering = values[t];
    const leaving = t < 2 * half ? NaN : values[t - 2 * half];
    const change = ((isNaN(entering) ? 0 : entering) - (isNaN(leaving) ? 0 : leaving)) * 0.5;
    const growth = <f64>(<i32>isNaN(leaving) - <i32>isNaN(entering)) * 0.5;
    if (t >= 2 * half) average[t - half] = count + growth > 0 ? (sum + change) / (count + growth) : NaN;
    sum += 2 * change;
    count += 2 * growth;
  }
}

export function highPass(values: Doubles, window: f64, rest: Doubles): void {
  const n = values.length;
  const half = max(1, min(<i32>(window / 2 + 0.5), (n >> 1) - 1));
  const average = rest;
  movingAverage(values, half, average);
  const last = n - 1 - half;
  const reach = min(2 * half, last - half);
  const firstSlope = (average[half + reach] - average[half]) / reach;
  const lastSlope = (average[last] - average[last - reach]) / reach;
  for (let k = 1; k <= half; k++) {
    average[half - k] = average[half] - (isNaN(firstSlope) ? 0 : k * firstSlope);
    average[last + k] = average[last] + (isNaN(lastSlope) ? 0 : k * lastSlope);
  }
  for (let t = 0; t < n; t++) rest[t] = values[t] - average[t];
}

/** Adds up the residuals at each slot with Huber's weights, and returns the total weight. */
function fold(residuals: Doubles, slotAt: Integers, sums: Doubles, weights: Doubles): f64 {
  const limit = spikeLimit(residuals);
  sums.clear();
  weights.clear();
  let total: f64 = 0;
  for (let t = 0; t < residuals.length; t++) {
    const size = abs(residuals[t]);
    if (isNaN(size)) continue;
    const slot = slotAt[t];
    const weight = size > limit ? limit / size : 1;
    sums[slot] += weight * residuals[t];
    weights[slot] += weight;
    total += weight;
  }
  return total;
}

/** One Gauss-Seidel step: takes what the wave can account for out of the sums, and returns its coefficient. */
function absorb(sums: Doubles, weights: Doubles, wave: Doubles, order: i32, ridge: f64): f64 {
  const slots = sums.length;
  let product: f64 = 0;
  let energy = ridge;
  for (let slot = 0, k = 0; slot < slots; slot++, k = turned(k, order, slots)) {
    const value = wave[k];
    product += sums[slot] * value;
    energy += weights[slot] * value * value;
  }
  const change = product / energy;
  for (let slot = 0, k = 0; slot < slots; slot++, k = turned(k, order, slots))
    sums[slot] -= change * weights[slot] * wave[k];
  return change;
}

function sumHarmonics(waves: Doubles, cos: Doubles, sin: Doubles, profile: Doubles): void {
  const slots = profile.length;
  profile.clear();
  for (let i = 0; i < waves.length; i += 2) {
    const a = waves[i];
    const b = waves[i + 1];
    const step = (i / 2 + 1) % slots;
    for (let slot = 0, k = 0; slot < slots; slot++, k = turned(k, step, slots))
      profile[slot] += a * cos[k] + b * sin[k];
  }
}

export function wavesAlong(
  waves: Doubles,
  slotAt: Integers,
  cos: Doubles,
  sin: Doubles,
  values: Doubles,
  profile: Doubles,
): void {
  sumHarmonics(waves, cos, sin, profile);
  for (let t = 0; t < values.length; t++) values[t] = profile[slotAt[t]];
}

/** Gives `waves` and `residuals`. The arrays after them are scratch space. */
export function fitHarmonics(
  values: Doubles,
  slotAt: Integers,
  cos: Doubles,
  sin: Doubles,
  window: f64,
  waves: Doubles,
  residuals: Doubles,
  rest: Doubles,
  sums: Doubles,
  weights: Doubles,
  profile: Doubles,
): void {
  highPass(values, window, residuals);
  for (let round = 1, before: f64 = Infinity; round <= MOST_ROUNDS; round++) {
    const total = fold(residuals, slotAt, sums, weights);
    const ridge = total > 0 ? RIDGE * total : 1;
    for (let sweep = 0; sweep < SWEEPS; sweep++)
      for (let i = 0; i < waves.length; i++)
        waves[i] += absorb(sums, weights, i % 2 ? sin : cos, i / 2 + 1, ridge);
    sumHarmonics(waves, cos, sin, profile);
    for (let t = 0; t < rest.length; t++) rest[t] = values[t] - profile[slotAt[t]];
    highPass(rest, window, residuals);
    const after = meanPower(residuals, 2);
    if (round >= FEWEST_ROUNDS && !(after < before / 2)) break;
    before = after;
  }
  const limit = spikeLimit(residuals);
  for (let t = 0; t < residuals.length; t++) residuals[t] = clamped(residuals[t], -limit, limit);
}

/** Adds each harmonic's products with cos and sin over the rows [from, to) to `waves`. `sums` is 0 before and after. */
function addProducts(
  values: Doubles,
  slotAt: Integers,
  from: i32,
  to: i32,
  cos: Doubles,
  sin: Doubles,
  sums: Doubles,
  waves: Doubles,
): void {
  const slots = sums.length;
  for (let t = from; t < to; t++) if (!isNaN(values[t])) sums[slotAt[t]] += values[t];
  for (let t = from; t < to; t++) {
    const slot = slotAt[t];
    const sum = sums[slot];
    if (sum === 0) continue;
    sums[slot] = 0;
    // The slot as far before the cycle's start has the same cosines and the opposite sines.
    const mirror = slot ? slots - slot : 0;
    const even = sum + sums[mirror];
    const odd = sum - sums[mirror];
    sums[mirror] = 0;
    for (let i = 0, k = slot, count = waves.length; i < count; i += 2, k = turned(k, slot, slots)) {
      waves[i] += even * cos[k];
      waves[i + 1] += odd * sin[k];
    }
  }
}

/** Gives the values in each stretch in `counts`, and for each entry of `waves` one row of `amplitudes` with an entry a stretch. */
export function demodulate(
  values: Doubles,
  slotAt: Integers,
  cos: Doubles,
  sin: Doubles,
  rowsPerStretch: f64,
  amplitudes: Doubles,
  counts: Doubles,
  sums: Doubles,
  waves: Doubles,
): void {
  const stretches = counts.length;
  let present = 0;
  for (let stretch = 0; stretch < stretches; stretch++) {
    const from = min(values.length, <i32>(stretch * rowsPerStretch + 0.5));
    const next = min(values.length, <i32>((stretch + 1) * rowsPerStretch + 0.5));
    const to = stretch + 1 < stretches ? next : values.length;
    const before = present;
    for (let t = from; t < to; t++) present += <i32>!isNaN(values[t]);
    counts[stretch] = present - before;
    waves.clear();
    addProducts(values, slotAt, from, to, cos, sin, sums, waves);
    for (let i = 0; i < waves.length; i++) amplitudes[i * stretches + stretch] = waves[i];
  }
  for (let i = 0; i < waves.length; i++) {
    // At half the slots a wave is ±1, with twice the energy of any other.
    const scale = ((i + 2 === sums.length ? 1.0 : 2.0) * stretches) / present;
    for (let k = i * stretches; k < (i + 1) * stretches; k++) amplitudes[k] *= scale;
  }
}
