import { greatest, median, range } from 'd3-array';
import { laggedProducts } from '../numerics/autocovariance';
import { longestRun } from '../series/series';
import type { Curve } from './curve';
import type { Centred } from './gaussian/burg';
import { betaOfCorrelation } from './gaussian/total-variation';

/** A sharp peak of the autocorrelation, which neither a model of a few dozen lags nor a single spectral line shows. */
export interface CorrelationPeak {
  lag: number;
  /** The correlation there, above that at the lags beside it. */
  size: number;
  /** The share of it that is left at twice the lag. At 1 it recurs undimmed, as a regular spike does. */
  survival: number;
}

const MOST_ROWS = 2 ** 15;
const MOST_LAGS = 4096;
/** Nearer echoes are within the models' reach. */
const SHORTEST_ECHO = 33;
/** In standard errors. Short periods need more, since their sums are skewed like χ². */
const NEEDED = { echo: 5.5, cycle: (period: number): number => 5 + 12 / Math.sqrt(period) };

/** The period at whose multiples the peaks add up to most, if they are alike from first to last. */
function steadyPeaks(peaks: Float64Array, noise: number): CorrelationPeak | null {
  let best = { lag: 0, size: 0, errors: 0, steady: false };
  for (let lag = 2; 4 * lag < peaks.length; lag++) {
    const count = Math.floor((peaks.length - 1) / lag);
    let size = 0;
    let late = 0;
    let highest = 0;
    for (let k = 1; k <= count; k++) {
      size += peaks[k * lag] / count;
      if (2 * k > count) late += peaks[k * lag] / Math.ceil(count / 2);
      highest = Math.max(highest, peaks[k * lag]);
    }
    const errors = (size * Math.sqrt(0.75 * count)) / noise;
    if (errors > best.errors)
      best = { lag, size, errors, steady: late > 0.6 * size && highest < 1.5 * size + 4.5 * noise };
  }
  return best.steady && best.errors > NEEDED.cycle(best.lag)
    ? { lag: best.lag, size: Math.min(1, best.size), survival: 1 }
    : null;
}

export function findCorrelationPeak({ values, runs }: Centred): CorrelationPeak | null {
  const { start, end } = longestRun(runs);
  const rows = Math.min(end - start, MOST_ROWS);
  const reach = Math.min(rows >> 1, MOST_LAGS);
  if (reach <= SHORTEST_ECHO) return null;
  const sums = laggedProducts(values, [{ start, end: start + rows }], reach);
  const rho = sums.map((sum, lag) => (sum * rows) / (sums[0] * (rows - lag)));
  const peaks = rho.subarray(0, reach).map((value, lag) => value - (rho[lag - 1] + rho[lag + 1]) / 2);
  const scaled = peaks.map((peak, lag) => peak * Math.sqrt(1 - lag / rows));
  // The median keeps the peaks out of their own yardstick. It is never taken to be below half of white noise's.
  const noise = Math.max(median(scaled.subarray(reach >> 2), Math.abs)! / 0.6745, 0.6 / Math.sqrt(rows));

  const cycle = steadyPeaks(peaks, noise);
  if (cycle) return cycle;

  const lag = greatest(range(SHORTEST_ECHO, reach), (each) => Math.abs(scaled[each]))!;
  const size = Math.abs(peaks[lag]);
  const alone = [-3, -2, 2, 3].every((offset) => !(Math.abs(peaks[lag + offset]) > size / 2));
  if (Math.abs(scaled[lag]) < NEEDED.echo * noise || !alone) return null;
  const next = Math.abs(peaks[2 * lag]);
  return {
    lag,
    size,
    survival:
      next < 2 * noise && size * size > 4 * noise ? 0 : Math.min(0.9, Math.max(size, next / size || 0)),
  };
}

/** β is at least that of the pair of rows which the next echo links. */
export function peakCurve({ lag: spacing, size, survival }: CorrelationPeak): Curve {
  return { at: (lag) => betaOfCorrelation(size * survival ** (Math.ceil(lag / spacing) - 1)) };
}
