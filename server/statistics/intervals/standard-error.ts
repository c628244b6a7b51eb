import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { DataError } from '../data-error';
import { summarise } from '../numerics/summary';
import { withoutHoles } from '../series/holes';
import { type DatedSeries, isPanel, totalsByDate } from '../series/panel';
import { rescaled } from '../series/rescale';
import { varianceBetweenGroups } from './between-groups';
import { longRunVariance, sumOfVariances } from './long-run-variance';

export interface StandardError {
  standardError: number;
  /** Of the Student's t that goes with it. Not a whole number. */
  degreesOfFreedom: number;
  /** Of the estimate's own distribution, where it was measured. */
  skewness?: number;
}

export const FEWEST_VALUES = 3;
/** The skewness is measured on moving sums over this share of the series. */
const SKEWNESS_WINDOW = 1 / 32;

function skewnessOfSum(centred: Float64Array): number {
  const n = centred.length;
  const width = Math.max(1, Math.floor(n * SKEWNESS_WINDOW));
  let moving = 0;
  let squares = 0;
  let cubes = 0;
  for (let t = 0; t < n + width; t++) {
    moving += centred[t < n ? t : t - n] - (t < width ? 0 : centred[t - width]);
    if (t < width) continue;
    squares += moving * moving;
    cubes += moving * moving * moving;
  }
  return squares > 0 ? (cubes * Math.sqrt(width)) / squares ** 1.5 : 0;
}

/**
 * The standard error of an estimate whose error is about the mean of these influence values; for a mean they are
 * the values themselves. Closing holes and laying chains end to end leaves their sum as it is, and the dependence
 * that matters to it (Datta and Du 2012). The series of a panel are added up by date.
 */
export function standardErrorOf(influence: DatedSeries): StandardError {
  const { count, mean, sd } = summarise(influence.values);
  if (count < FEWEST_VALUES) throw new DataError(`An interval needs at least ${FEWEST_VALUES} values.`);
  if (sd === 0) return { standardError: 0, degreesOfFreedom: count - 1 };
  const scaled = { ...influence, values: rescaled(influence.values, mean, sd) };
  const byDate = isPanel(scaled) ? withoutHoles(totalsByDate(scaled)) : null;
  // Groups with hardly any dates are clusters, which the series laid end to end allows for.
  const pooled = byDate !== null && byDate.length >= FEWEST_VALUES;
  const noise = pooled ? byDate : withoutHoles(scaled.values);
  const { variance, degreesOfFreedom } = sumOfVariances(
    [longRunVariance(noise), pooled ? varianceBetweenGroups(scaled) : null].filter((part) => part !== null),
  );
  return {
    standardError: (sd * Math.sqrt(variance)) / count,
    degreesOfFreedom,
    skewness: skewnessOfSum(noise),
  };
}

/** Half the width of the two-sided interval. */
export function marginOf({ standardError, degreesOfFreedom }: StandardError, level: number): number {
  return standardError * tQuantile((1 + level) / 2, degreesOfFreedom);
}
