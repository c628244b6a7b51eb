import { sum } from 'd3-array';
import { runLoop } from '../loops';
import { ALIASED_HARMONICS, type Circle, circleOf, type Cycle, type Harmonic } from './cycle';

export interface HarmonicFit {
  circle: Circle;
  /** Orders 1, 2, ... */
  harmonics: Harmonic[];
  /** Without slow movements, and with spikes cut short. */
  residuals: Float64Array;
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
  const { slots, slotAt } = cycle;
  const circle = circleOf(slots);
  const length = Math.min(count, highestHarmonic(cycle));
  const [waves, residuals] = runLoop('fitHarmonics', {
    inputs: [values, slotAt, circle.cos, circle.sin, windowFor(cycle)],
    results: [2 * length, values.length],
    scratch: [values.length, slots, slots, slots],
  });
  const harmonics = Array.from({ length }, (_, h) => ({
    order: h + 1,
    a: waves[2 * h],
    b: waves[2 * h + 1],
  }));
  return { circle, harmonics, residuals };
}

/** How each harmonic departs from its steady value in each stretch of whole cycles (complex demodulation). */
export interface Departures {
  rows: number;
  stretches: number;
  rowsPerStretch: number;
  /** How many stretches of equal weight the values amount to, which is fewer where there are holes. */
  filled: number;
  /** Two rows a harmonic, for its cosine and its sine, with one number a stretch. */
  amplitudes: Float64Array;
}

/** Stretches hold several cycles once there would be more slots than this in all of them together. */
const MOST_CELLS = 2 ** 17;
const MOST_STRETCHES = 2048;
/** Enough for the test against neighbouring frequencies. */
const FEWEST_STRETCHES = 32;

export function departuresOf({ circle, harmonics, residuals }: HarmonicFit, cycle: Cycle): Departures {
  const { period, slots, slotAt } = cycle;
  const n = residuals.length;
  const most =
    n <= MOST_CELLS
      ? MOST_STRETCHES
      : Math.min(MOST_STRETCHES, Math.max(FEWEST_STRETCHES, MOST_CELLS / slots));
  const rowsPerStretch = period * Math.ceil(n / period / most);
  const stretches = Math.max(2, Math.round(n / rowsPerStretch));
  const [amplitudes, counts] = runLoop('demodulate', {
    inputs: [residuals, slotAt, circle.cos, circle.sin, rowsPerStretch],
    results: [2 * harmonics.length * stretches, stretches],
    scratch: [slots, 2 * harmonics.length],
  });
  const filled = sum(counts) ** 2 / sum(counts, (each) => each * each);
  return { rows: n, stretches, rowsPerStretch, filled, amplitudes };
}
