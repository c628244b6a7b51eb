import type { DatedSeries } from '../series/panel';
import type { StandardError } from './standard-error';

/** A statistic to first order: on a scale where it is nearly normal, its error is the mean of its influence values. */
export interface Expansion {
  estimate: number;
  /** What each row adds to the error, on that scale. */
  influence: DatedSeries;
  /** The statistic's value at this distance from the estimate, on that scale. */
  valueAt(shift: number): number;
  /** The slope of `valueAt` at 0. A quantile's is a density, and is taken over two standard errors instead. */
  slope?: number;
  /** The shift at which the statistic is 0, where that is a natural null. */
  shiftToZero?: number;
  /** Where the influence values alone do not give the best standard error. */
  error?: StandardError;
  /** The values less the levels that were fitted to them, where there are several. */
  residuals?: Float64Array;
}

/** For a statistic that is nearly normal as it stands. */
export function linearExpansion(estimate: number, influence: DatedSeries): Expansion {
  return { estimate, influence, valueAt: (shift) => estimate + shift, slope: 1, shiftToZero: -estimate };
}

export const withValues = <S extends DatedSeries>(series: S, values: Float64Array): S => ({
  ...series,
  values,
});
