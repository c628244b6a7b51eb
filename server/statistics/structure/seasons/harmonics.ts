import { extentOf } from '../../numerics/summary';
import { clamped, highPassed, meanSquare } from '../arrays';
import { spikeLimit } from '../spikes';
import {
  ALIASED_HARMONICS,
  type Circle,
  circleOf,
  type Cycle,
  type Harmonic,
  profileOf,
  turned,
} from './cycle';

export interface HarmonicFit {
  circle: Circle;
  /** Orders 1, 2, ... */
  harmonics: Harmonic[];
  /** Without slow movements, and with spikes cut short. */
  residuals: Float64Array;
}

/** Harmonics are orthogonal unless holes favour some slots, so few sweeps are needed. */
const SWEEPS = 3;
/** Of reweighting. It goes on while that halves the residuals, which happens only with hardly any noise. */
const ROUNDS = { fewest: 2, most: 10 };
/** A harmonic that the filled slots can hardly see is held back by this share of the weight. */
const RIDGE = 1e-3;

/** Weighted sums at each slot, with Huber's weights. */
function folded(
  residuals: Float64Array,
  { slots, slotAt }: Cycle,
): { sums: Float64Array; weights: Float64Array } {
  const limit = spikeLimit(residuals);
  const sums = new Float64Array(slots);
  const weights = new Float64Array(slots);
  for (let t = 0; t < residuals.length; t++) {
    const size = Math.abs(residuals[t]);
    if (size !== size) continue;
    const weight = size > limit ? limit / size : 1;
    sums[slotAt[t]] += weight * residuals[t];
    weights[slotAt[t]] += weight;
  }
  return { sums, weights };
}

/** One Gauss-Seidel step: moves what the wave can account for from the sums into its coefficient. */
function absorb(
  sums: Float64Array,
  weights: Float64Array,
  wave: Float64Array,
  order: number,
  ridge: number,
): number {
  const slots = sums.length;
  let product = 0;
  let energy = ridge;
  for (let slot = 0, k = 0; slot < slots; slot++, k = turned(k, order, slots)) {
    product += sums[slot] * wave[k];
    energy += weights[slot] * wave[k] * wave[k];
  }
  const change = product / energy;
  for (let slot = 0, k = 0; slot < slots; slot++, k = turned(k, order, slots))
    sums[slot] -= change * weights[slot] * wave[k];
  return change;
}

/** Rows fall on ever new phases of a period that is not whole, so they show harmonics beyond half of it. */
export const highestHarmonic = ({ period, slots }: Cycle): number =>
  Math.floor(Math.min(Math.max(0.75 * period, ALIASED_HARMONICS), slots / 2));

/** The aliases of a short period that is not whole can be slow, and would be lost to a window of one period. */
const windowFor = ({ period, slots }: Cycle): number =>
  slots > period ? period * Math.ceil((4 * ALIASED_HARMONICS) / period) : period;

/**
 * Robust least squares on the first harmonics of a cycle. Each round takes out the moving average over one period,
 * which holds no season, so that neither a trend nor a random walk is taken for one.
 */
export function fitHarmonics(values: Float64Array, cycle: Cycle, count: number): HarmonicFit {
  const circle = circleOf(cycle.slots);
  const harmonics = Array.from({ length: Math.min(count, highestHarmonic(cycle)) }, (_, k) => ({
    order: k + 1,
    a: 0,
    b: 0,
  }));
  const window = windowFor(cycle);
  const residuals = highPassed(values, window);
  const rest = new Float64Array(values.length);
  for (let round = 0, before = Infinity; round < ROUNDS.most; round++) {
    const { sums, weights } = folded(residuals, cycle);
    const ridge = RIDGE * weights.reduce((sum, weight) => sum + weight) || 1;
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const harmonic of harmonics) {
        harmonic.a += absorb(sums, weights, circle.cos, harmonic.order, ridge);
        harmonic.b += absorb(sums, weights, circle.sin, harmonic.order, ridge);
      }
    }
    const profile = profileOf(harmonics, circle);
    for (let t = 0; t < rest.length; t++) rest[t] = values[t] - profile[cycle.slotAt[t]];
    const after = meanSquare(highPassed(rest, window, residuals));
    if (round + 1 >= ROUNDS.fewest && !(after < before / 2)) break;
    before = after;
  }
  const limit = spikeLimit(residuals);
  for (let t = 0; t < residuals.length; t++) residuals[t] = clamped(residuals[t], -limit, limit);
  return { circle, harmonics, residuals };
}

/** How each harmonic departs from its steady value in each stretch of whole cycles (complex demodulation). */
export interface Departures {
  rowsPerStretch: number;
  /** How many stretches of equal weight the values amount to, which is fewer where there are holes. */
  filled: number;
  /** One entry a harmonic, with one number a stretch. */
  harmonics: { a: Float64Array; b: Float64Array }[];
}

/** Stretches hold several cycles once there would be more slots than this in all of them together. */
const MOST_CELLS = 2 ** 17;
const MOST_STRETCHES = 2048;

/** Fills `waves` with each harmonic's products with cos and sin. `sums` is scratch space, zero before and after. */
function demodulate(
  values: Float64Array,
  slotAt: Int32Array,
  { cos, sin }: Circle,
  sums: Float64Array,
  waves: Float64Array,
): void {
  waves.fill(0);
  for (let t = 0; t < values.length; t++) if (values[t] === values[t]) sums[slotAt[t]] += values[t];
  for (let t = 0; t < values.length; t++) {
    const slot = slotAt[t];
    const sum = sums[slot];
    if (sum === 0) continue;
    sums[slot] = 0;
    // The slot as far before the cycle's start has the same cosines and the opposite sines.
    const mirror = slot && sums.length - slot;
    const even = sum + sums[mirror];
    const odd = sum - sums[mirror];
    sums[mirror] = 0;
    for (let i = 0, k = slot; i < waves.length; i += 2, k = turned(k, slot, sums.length)) {
      waves[i] += even * cos[k];
      waves[i + 1] += odd * sin[k];
    }
  }
}

export function departuresOf({ circle, harmonics, residuals }: HarmonicFit, cycle: Cycle): Departures {
  const { period, slots, slotAt } = cycle;
  const n = residuals.length;
  const most = n <= MOST_CELLS ? MOST_STRETCHES : Math.min(MOST_STRETCHES, Math.max(32, MOST_CELLS / slots));
  const rowsPerStretch = period * Math.ceil(n / period / most);
  const count = Math.max(2, Math.round(n / rowsPerStretch));
  const departures = harmonics.map(() => ({ a: new Float64Array(count), b: new Float64Array(count) }));
  const present = extentOf(residuals).count;
  const scale = (2 * count) / present;
  let squares = 0;
  const sums = new Float64Array(slots);
  const waves = new Float64Array(2 * harmonics.length);
  for (let stretch = 0; stretch < count; stretch++) {
    const from = Math.round(stretch * rowsPerStretch);
    const to = stretch + 1 < count ? Math.round((stretch + 1) * rowsPerStretch) : n;
    demodulate(residuals.subarray(from, to), slotAt.subarray(from, to), circle, sums, waves);
    squares += (present === n ? to - from : extentOf(residuals.subarray(from, to)).count) ** 2;
    for (let h = 0; h < departures.length; h++) {
      departures[h].a[stretch] = scale * waves[2 * h];
      departures[h].b[stretch] = scale * waves[2 * h + 1];
    }
  }
  // At half the slots a wave is ±1, with twice the energy of any other.
  const last = departures.at(-1)!;
  if (2 * departures.length === slots) last.a = last.a.map((value) => value / 2);
  return { rowsPerStretch, filled: present ** 2 / squares, harmonics: departures };
}
