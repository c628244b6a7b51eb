import type { Solution } from '../regression/space';
import type { SplitMoments } from './tuned-ridge';

/** A series as the regressions see it. */
export interface Prepared {
  /** Without holes: each is filled from the values before it. */
  values: Float64Array;
  /** With its holes, which are never a target. */
  observed: Float64Array;
  /** Only the values before this position may be trained on. */
  end: number;
  /** A forecast for position t, back in the data's units. */
  restore(value: number, t: number): number;
}

/** The regressions that a way of forecasting makes of one series. */
export interface Regressions {
  /** The furthest lag that is an input by itself. */
  reach: number;
  /** The training rows of each regression. */
  moments(): SplitMoments[];
  /** False for a solution whose forecasts would grow without bound. */
  isStable?(solution: Solution): boolean;
  /**
   * Given one solution a regression, the forecasts from each origin, step after step. An origin is the last position
   * whose value is known.
   */
  forecast(solutions: Solution[], origins: Int32Array): Float64Array;
}

export type Learner = (series: Prepared) => Regressions;
