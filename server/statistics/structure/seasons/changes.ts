import type { Circle, Cycle } from './cycle';
import type { Departures } from './harmonics';

/** Shares of a departure that last into the next cycle. A faster change is memory rather than a season. */
const RATES = [0.01, 0.02, 0.04, 0.08, 0.15, 0.25, 0.4];
/** Log-likelihood by which a change must beat a steady harmonic: the first in a season, and each further one. */
const GAIN = { first: 6, further: 1.5 };
const MOST_CHANGING = 48;

type Wave = Departures['harmonics'][number];

function forecastError(values: Float64Array, rate: number): number {
  let level = 0;
  let squares = 0;
  for (let k = 0; k < values.length; k++) {
    const error = values[k] - level;
    squares += error * error;
    level += rate * error;
  }
  return squares;
}

/** The likeliest rate of exponential smoothing, which is the local level model. */
function rateOf({ a, b }: Wave): { rate: number; gain: number } {
  const errorAt = (rate: number): number => forecastError(a, rate) + forecastError(b, rate);
  const steady = errorAt(0);
  return RATES.map((rate) => ({ rate, gain: a.length * Math.log(steady / errorAt(rate)) || 0 })).reduce(
    (best, each) => (each.gain > best.gain ? each : best),
  );
}

/** A two-sided exponential average. */
function smoothed(values: Float64Array, rate: number): Float64Array {
  const sums = values.slice();
  const weights = new Float64Array(values.length).fill(1);
  for (const direction of [1, -1]) {
    let sum = 0;
    let weight = 0;
    for (let k = direction > 0 ? 0 : values.length - 1; k >= 0 && k < values.length; k += direction) {
      sums[k] += sum;
      weights[k] += weight;
      sum = (1 - rate) * (sum + values[k]);
      weight = (1 - rate) * (weight + 1);
    }
  }
  return sums.map((sum, k) => sum / weights[k]);
}

function addWave(
  season: Float64Array,
  { a, b }: Wave,
  order: number,
  cycle: Cycle,
  { cos, sin }: Circle,
  rowsPerStretch: number,
): void {
  const { slots, slotAt } = cycle;
  for (let t = 0; t < season.length; t++) {
    const place = Math.max(0, Math.min(a.length - 1, t / rowsPerStretch - 0.5));
    const left = Math.min(a.length - 2, place | 0);
    const share = place - left;
    const k = (order * slotAt[t]) % slots;
    season[t] +=
      (a[left] + share * (a[left + 1] - a[left])) * cos[k] +
      (b[left] + share * (b[left + 1] - b[left])) * sin[k];
  }
}

/** Adds to a steady season the slow changes of those of the given harmonics that have any, and says whether one had. */
export function addChanges(
  season: Float64Array,
  orders: number[],
  departures: Departures,
  cycle: Cycle,
  circle: Circle,
): boolean {
  const candidates = orders
    .slice(0, MOST_CHANGING)
    .map((order) => ({ order, ...rateOf(departures.harmonics[order - 1]) }));
  if (!candidates.some(({ gain }) => gain > GAIN.first)) return false;
  for (const { order, rate } of candidates.filter(({ gain }) => gain > GAIN.further)) {
    const { a, b } = departures.harmonics[order - 1];
    // The best smoother would also take the noise near the harmonic, and the hole in the spectrum is a memory too.
    // At 1/√2 of its rate, what is left has the noise's own spectrum.
    const gentle = rate * Math.SQRT1_2;
    addWave(
      season,
      { a: smoothed(a, gentle), b: smoothed(b, gentle) },
      order,
      cycle,
      circle,
      departures.rowsPerStretch,
    );
  }
  return true;
}
