import { laggedProducts } from '../numerics/autocovariance';
import { rankingOf } from '../numerics/ranks';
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
/** Nearer peaks are within the models' reach. */
const NEAREST_PEAK = 33;
/** In standard errors. Few lags give a rough yardstick, and short periods have sums that are skewed like χ², so both need more. */
const NEEDED = {
  single: (lags: number): number => 5.5 + 15 / Math.sqrt(lags),
  cycle: (period: number): number => 5 + 12 / Math.sqrt(period),
};
/** Peaks are steady if the later half keep this share of their mean, and none tops it by this factor and these errors. */
const STEADY = { lateShare: 0.6, factor: 1.5, errors: 4.5 };
/** Each peak takes half of its neighbours away, so that the noise of several has this share of the weight of as many separate ones. */
const SHARED_NEIGHBOURS = 0.75;
/** The median size of a standard normal value. */
const MEDIAN_SIZE = 0.6745;
/** The peaks' noise is never taken to be below this over √rows, which is half of white noise's. */
const LEAST_NOISE = 0.6;
/** A peak has no second if that is within these errors, though its own square, which an autoregression leaves, is beyond those. */
const NO_SECOND = { within: 2, squareBeyond: 4 };
/** A peak that is no steady cycle must fade. */
const MOST_SURVIVAL = 0.9;

/** The period at whose multiples the peaks add up to most, if they are alike from first to last. */
function steadyPeaks(peaks: Float64Array, noise: number): CorrelationPeak | null {
  let best = { lag: 0, size: 0, errors: 0, steady: false };
  for (let lag = 2; 4 * lag < peaks.length; lag++) {
    const count = Math.floor((peaks.length - 1) / lag);
    let total = 0;
    let late = 0;
    let highest = 0;
    for (let k = 1; k <= count; k++) {
      const peak = peaks[k * lag];
      total += peak;
      if (2 * k > count) late += peak;
      if (peak > highest) highest = peak;
    }
    const size = total / count;
    const errors = (size * Math.sqrt(SHARED_NEIGHBOURS * count)) / noise;
    if (errors > best.errors)
      best = {
        lag,
        size,
        errors,
        steady:
          late / Math.ceil(count / 2) > STEADY.lateShare * size &&
          highest < STEADY.factor * size + STEADY.errors * noise,
      };
  }
  return best.steady && best.errors > NEEDED.cycle(best.lag)
    ? { lag: best.lag, size: Math.min(1, best.size), survival: 1 }
    : null;
}

export function findCorrelationPeak({ values, runs }: Centred): CorrelationPeak | null {
  const { start, end } = longestRun(runs);
  const rows = Math.min(end - start, MOST_ROWS);
  const reach = Math.min(rows >> 1, MOST_LAGS);
  if (reach <= NEAREST_PEAK) return null;
  const sums = laggedProducts(values, [{ start, end: start + rows }], reach);
  const rho = new Float64Array(reach + 1);
  for (let each = 0; each <= reach; each++) rho[each] = (sums[each] * rows) / (sums[0] * (rows - each));
  const peaks = new Float64Array(reach);
  // Scaled for the pairs that each lag lacks, so that all have the same noise.
  const sizes = new Float64Array(reach);
  let lag = NEAREST_PEAK;
  for (let each = 1; each < reach; each++) {
    peaks[each] = rho[each] - (rho[each - 1] + rho[each + 1]) / 2;
    sizes[each] = Math.abs(peaks[each]) * Math.sqrt(1 - each / rows);
    if (each > NEAREST_PEAK && sizes[each] > sizes[lag]) lag = each;
  }
  const far = sizes.subarray(reach >> 2);
  const median = far[rankingOf(far).order[far.length >> 1]];
  // The median keeps the peaks out of their own yardstick.
  const noise = Math.max(median / MEDIAN_SIZE, LEAST_NOISE / Math.sqrt(rows));

  const cycle = steadyPeaks(peaks, noise);
  if (cycle) return cycle;

  const size = Math.abs(peaks[lag]);
  const alone = [-3, -2, 2, 3].every((offset) => !(Math.abs(peaks[lag + offset]) > size / 2));
  if (sizes[lag] < NEEDED.single(reach) * noise || !alone) return null;
  const second = 2 * lag < reach ? Math.abs(peaks[2 * lag]) : null;
  const ends =
    second !== null && second < NO_SECOND.within * noise && size * size > NO_SECOND.squareBeyond * noise;
  return { lag, size, survival: ends ? 0 : Math.min(MOST_SURVIVAL, Math.max(size, (second ?? 0) / size)) };
}

/** β is at least that of the pair of rows which the next peak links. */
export function peakCurve({ lag: spacing, size, survival }: CorrelationPeak): Curve {
  return { at: (lag) => betaOfCorrelation(size * survival ** (Math.ceil(lag / spacing) - 1)) };
}
