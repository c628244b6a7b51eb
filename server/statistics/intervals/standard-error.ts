import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { DataError } from '../data-error';
import { standardised, summarise } from '../numerics/summary';
import { longRunVariance, sumOfVariances } from './long-run-variance';
import { type DatedSeries, isPanel, totalsByDate, varianceBetweenGroups, withoutHoles } from './panel';

export interface StandardError {
  standardError: number;
  /** Of the Student's t that goes with it. Not a whole number. */
  degreesOfFreedom: number;
}

const FEWEST_VALUES = 3;

/**
 * The standard error of an estimate whose error is about the mean of these influence values; for a mean they are
 * the values themselves. Closing holes and laying chains end to end leaves their sum as it is, and the dependence
 * that matters to it (Datta and Du 2012). The series of a panel are added up by date.
 */
export function standardErrorOf(influence: DatedSeries): StandardError {
  const { count, sd } = summarise(influence.values);
  if (count < FEWEST_VALUES) throw new DataError(`An interval needs at least ${FEWEST_VALUES} values.`);
  const scaled = standardised(influence.values).map((value, t) => value + 0 * influence.values[t]);
  const centred = { ...influence, values: scaled };
  const byDate = isPanel(influence) ? withoutHoles(totalsByDate(centred)) : null;
  // Groups with hardly any dates are clusters, which the series laid end to end allows for.
  const { variance, degreesOfFreedom } =
    byDate && byDate.length >= FEWEST_VALUES
      ? sumOfVariances(
          [longRunVariance(byDate), varianceBetweenGroups(centred)].filter((part) => part !== null),
        )
      : longRunVariance(withoutHoles(scaled));
  return { standardError: (sd * Math.sqrt(variance)) / count, degreesOfFreedom };
}

/** Half the width of the two-sided interval. */
export function marginOf({ standardError, degreesOfFreedom }: StandardError, level: number): number {
  return standardError * tQuantile((1 + level) / 2, degreesOfFreedom);
}
