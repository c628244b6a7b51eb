import { extentOf } from '../../numerics/summary';
import { highPassed, minus } from '../arrays';
import { spikeLimit } from '../spikes';
import {
  ALIASED_HARMONICS,
  alongCycle,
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
export function fitHarmonics(values: Float64Array, cycle: Cycle, count: number, rounds: number): HarmonicFit {
  const circle = circleOf(cycle.slots);
  const harmonics = Array.from({ length: Math.min(count, highestHarmonic(cycle)) }, (_, k) => ({
    order: k + 1,
    a: 0,
    b: 0,
  }));
  const window = windowFor(cycle);
  let residuals = highPassed(values, window);
  for (let round = 0; round < rounds; round++) {
    const { sums, weights } = folded(residuals, cycle);
    const ridge = RIDGE * weights.reduce((sum, weight) => sum + weight) || 1;
    for (let sweep = 0; sweep < SWEEPS; sweep++) {
      for (const harmonic of harmonics) {
        harmonic.a += absorb(sums, weights, circle.cos, harmonic.order, ridge);
        harmonic.b += absorb(sums, weights, circle.sin, harmonic.order, ridge);
      }
    }
    residuals = highPassed(minus(values, alongCycle(profileOf(harmonics, circle), cycle)), window);
  }
  const limit = spikeLimit(residuals);
  for (let t = 0; t < residuals.length; t++) residuals[t] = Math.max(-limit, Math.min(limit, residuals[t]));
  return { circle, harmonics, residuals };
}

/** How each harmonic departs from its steady value in each stretch of whole cycles (complex demodulation). */
export interface Departures {
  rowsPerStretch: number;
  /** One entry a harmonic, with one number a stretch. */
  harmonics: { a: Float64Array; b: Float64Array }[];
}

/** Stretches hold several cycles once there would be more slots than this in all of them together. */
const MOST_CELLS = 2 ** 17;
const MOST_STRETCHES = 2048;

export function departuresOf(
  { circle: { cos, sin }, harmonics, residuals }: HarmonicFit,
  cycle: Cycle,
): Departures {
  const { period, slots, slotAt } = cycle;
  const n = residuals.length;
  const most = n <= MOST_CELLS ? MOST_STRETCHES : Math.min(MOST_STRETCHES, Math.max(32, MOST_CELLS / slots));
  const rowsPerStretch = period * Math.ceil(n / period / most);
  const count = Math.max(2, Math.round(n / rowsPerStretch));
  const departures = harmonics.map(() => ({ a: new Float64Array(count), b: new Float64Array(count) }));
  const scale = (2 * count) / extentOf(residuals).count;
  const sums = new Float64Array(slots);
  for (let stretch = 0, t = 0; stretch < count; stretch++) {
    const from = t;
    const end = stretch + 1 < count ? Math.min(n, Math.round((stretch + 1) * rowsPerStretch)) : n;
    for (; t < end; t++) sums[slotAt[t]] += residuals[t] || 0;
    for (let row = from; row < end; row++) {
      const slot = slotAt[row];
      const sum = scale * sums[slot];
      if (sum === 0) continue;
      sums[slot] = 0;
      for (let h = 0, k = slot; h < departures.length; h++, k = turned(k, slot, slots)) {
        departures[h].a[stretch] += sum * cos[k];
        departures[h].b[stretch] += sum * sin[k];
      }
    }
  }
  // At half the slots a wave is ±1, with twice the energy of any other.
  const last = departures.at(-1)!;
  if (2 * departures.length === slots) last.a = last.a.map((value) => value / 2);
  return { rowsPerStretch, harmonics: departures };
}
