import { shuffler } from 'd3-array';
import { seededUniform } from '../numerics/random';
import { normalScoreTable } from '../numerics/normal-scores';
import { rankingOf } from '../numerics/ranks';
import { summarise } from '../numerics/summary';
import { extentOf } from '../numerics/survey';
import { meanOf } from '../series/arithmetic';
import { evenSample, sortedSample } from './sample';

/** Subtracting a fit from more equal values than this would leave a copy of the fit in the remainder. */
const HEAVY_TIES = 0.1;
/** Rows are ranked among this many with a like fitted value, in at most so many strata. */
const STRATA = { rows: 60, most: 64 };

export function hasHeavyTies(values: Float64Array): boolean {
  const sample = sortedSample(values);
  const reach = Math.ceil(HEAVY_TIES * sample.length);
  return sample.some((value, k) => value === sample[k + reach]);
}

/** Values are this close to zero, in mean absolute residuals, in a twentieth of the rows or more. */
const NEAR_ZERO = { distance: 0.5, share: 0.05 };

/** Whether the noise is cut off by zero, so that subtracting a fit would leave a copy of it as the lower edge. */
export function restsOnZero(values: Float64Array, residuals: Float64Array): boolean {
  const sample = sortedSample(values);
  const size = meanOf(evenSample(residuals).map(Math.abs));
  return sample[0] >= 0 && sample[Math.floor(NEAR_ZERO.share * sample.length)] < NEAR_ZERO.distance * size;
}

/** Within a stratum the fit is subtracted only where it varies by this share of the noise. Otherwise it would just sort the ties. */
const STEEP = 0.3;

/**
 * For counts and zero-heavy columns: the normal score of each value among the rows whose fitted value is about the
 * same, with ties in random order. These are Dunn and Smyth's randomised quantile residuals, without a model.
 */
export function quantileResiduals(values: Float64Array, fitted: Float64Array, seed: number): Float64Array {
  const { order } = rankingOf(fitted.map((value, t) => value + 0 * values[t]));
  const uniform = seededUniform(seed);
  const { min } = extentOf(values);
  const strata = Math.max(1, Math.min(STRATA.most, Math.floor(order.length / STRATA.rows)));
  const residuals = new Float64Array(values.length).fill(NaN);
  for (let stratum = 0; stratum < strata; stratum++) {
    const rows = order.subarray(
      Math.round((stratum * order.length) / strata),
      Math.round(((stratum + 1) * order.length) / strata),
    );
    // The ranking keeps equal values in their order.
    shuffler(uniform)(rows);
    const sdOf = (valueAt: (row: number) => number): number => summarise(Float64Array.from(rows, valueAt)).sd;
    const steep = sdOf((row) => fitted[row]) > STEEP * sdOf((row) => values[row] - fitted[row]);
    const keys = Float64Array.from(rows, (row) =>
      steep && values[row] > min ? values[row] - fitted[row] + fitted[rows[0]] : values[row],
    );
    const scores = normalScoreTable(rows.length);
    rankingOf(keys).order.forEach((k, rank) => (residuals[rows[k]] = scores[rank]));
  }
  return residuals;
}
