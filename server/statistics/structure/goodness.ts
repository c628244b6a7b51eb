import { summarise } from '../numerics/summary';
import { meanSquare } from './arrays';
import type { FittedSeason } from './seasons/fit-season';
import { fenced } from './spikes';

/** Shares of the variance that are the error of the fit and not data. A period that is not whole is known less exactly. */
const FIT_ERROR = { series: 1e-16, wholeSeason: 1e-12, otherSeason: 1e-5 };

const varianceOf = (values: Float64Array): number => summarise(fenced(values)).sd ** 2;

export function explainedShare(values: Float64Array, residuals: Float64Array): number {
  return Math.max(0, 1 - varianceOf(residuals) / varianceOf(values)) || 0;
}

export function isExactFit(values: Float64Array, residuals: Float64Array, seasons: FittedSeason[]): boolean {
  const errorOf = ({ cycle, values: season }: FittedSeason): number =>
    (cycle.slots === cycle.period ? FIT_ERROR.wholeSeason : FIT_ERROR.otherSeason) * meanSquare(season);
  return (
    varianceOf(residuals) <=
    seasons.reduce((sum, season) => sum + errorOf(season), FIT_ERROR.series * varianceOf(values))
  );
}
