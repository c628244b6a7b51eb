import { meanOf } from '../series/arithmetic';
import { magnitudesOf } from './filters';
import { findLevel } from './level/level';
import type { Cycle } from './seasons/cycle';
import { findSeasons } from './seasons/find-seasons';
import { fitSeason, type FittedSeason } from './seasons/fit-season';

export interface Spread {
  seasons: FittedSeason[];
  /** At each row, around 1. */
  values: Float64Array;
}

/** Where the fit dips lower, dividing by it would make spikes of ordinary rows. */
const SMALLEST_SPREAD = 0.1;

/** The seasons of the residuals' size, and its trend if that is asked for. Spells of calm and storm are memory, and stay. */
export function findSpread(
  residuals: Float64Array,
  cycles: Cycle[],
  { search = false, withTrend = false } = {},
): Spread | null {
  const magnitudes = magnitudesOf(residuals);
  const values = new Float64Array(residuals.length).fill(1);
  const divideOut = (factorAt: (t: number) => number): void => {
    for (let t = 0; t < values.length; t++) {
      const factor = Math.max(SMALLEST_SPREAD, factorAt(t));
      values[t] *= factor;
      magnitudes[t] /= factor;
    }
  };
  // Where the spread grows manyfold, the wild rows decide the first fit, and a second mends the calm ones.
  for (let round = 0; withTrend && round < 2; round++) {
    // Roots are close to normal, and their trend cannot turn negative as easily.
    const roots = magnitudes.map(Math.sqrt);
    const mean = meanOf(roots);
    const level = findLevel(roots, { trend: round ? undefined : 'smooth', mayWalk: false });
    divideOut((t) => (Math.max(0, level.values[t]) / mean) ** 2);
  }
  const seasons = findSeasons(magnitudes, cycles, { search });
  if (seasons.length === 0 && !withTrend) return null;
  // Seasons of the spread multiply, so each is fitted to what the others leave.
  for (const { cycle, orders } of seasons) {
    const season = fitSeason(magnitudes, cycle, {
      mayChange: true,
      leaveNested: false,
      harmonics: orders.at(-1),
    });
    divideOut((t) => 1 + season.values[t]);
  }
  return { seasons, values };
}
