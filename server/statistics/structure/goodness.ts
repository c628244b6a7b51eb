import { sum } from 'd3-array';
import { summarise } from '../numerics/summary';
import { meanSquare } from '../series/arithmetic';
import { fenced } from './filters';
import type { FittedSeason } from './seasons/fit-season';

/** Shares of the variance that are the error of the fit and not data. A period that is not whole is known less exactly. */
const FIT_ERROR = { series: 1e-16, wholeSeason: 1e-12, otherSeason: 1e-5 };

const varianceOf = (values: Float64Array): number => summarise(fenced(values)).sd ** 2;

export interface Goodness {
  /** The share of the variance that the fit holds. */
  explained: number;
  /** The residuals are no more than the error of the fit. */
  exact: boolean;
}

export function goodnessOf(
  values: Float64Array,
  residuals: Float64Array,
  seasons: FittedSeason[] = [],
): Goodness {
  const whole = varianceOf(values);
  const left = varianceOf(residuals);
  const errorOf = ({ cycle, values: season }: FittedSeason): number =>
    (cycle.slots === cycle.period ? FIT_ERROR.wholeSeason : FIT_ERROR.otherSeason) * meanSquare(season);
  return {
    explained: Math.max(0, 1 - left / whole) || 0,
    exact: left <= FIT_ERROR.series * whole + sum(seasons, errorOf),
  };
}
