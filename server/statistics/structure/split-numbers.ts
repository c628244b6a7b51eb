import { differences } from '../preparation/transforms';
import type { Series } from '../series/series';
import { dividedBy, minus } from './arrays';
import { explainedShare, isExactFit } from './goodness';
import { findLevel } from './level/level';
import { type Cycles, fittedMean, type MeanParts, meanParts } from './mean-parts';
import { describeSeason } from './seasons/fit-season';
import type { Split } from './split';
import { findSpread } from './spread';
import {
  mergedSeasons,
  removesAnything,
  sameSeason,
  type Structure,
  type StructureChoices,
} from './structure';
import { hasHeavyTies, quantileResiduals, restsOnZero } from './ties';

/** Where shifts explain more of a column of few values, they are its states and not changes in their shares. */
export const STATES_SHARE = 0.9;

export function structureOf({ log, burnIn, level, seasons }: MeanParts): Structure {
  return {
    log,
    differenced: level.walk,
    trend: level.trend,
    wandering: level.wandering,
    seasons: mergedSeasons(seasons.map((season) => describeSeason(season, 'level'))),
    shifts: level.shifts.map((row) => row + burnIn),
    burnIn,
    spreadTrend: false,
  };
}

function padded(values: Float64Array, length: number): Float64Array {
  if (values.length === length) return values;
  const whole = new Float64Array(length).fill(NaN);
  whole.set(values, length - values.length);
  return whole;
}

/** The same kind of level once more. */
function levelLeftIn(remainder: Float64Array, { trend, shifts }: Structure): Float64Array {
  return findLevel(remainder, {
    trend: trend ? 'smooth' : 'none',
    shifts,
    slowCycles: [],
    imposeCycles: false,
    mayBeStationary: false,
  }).values;
}

/** One series of numbers. Null where there is nothing to remove. */
export function splitNumbers(
  series: Series,
  cycles: Cycles,
  choices: StructureChoices,
  seed: number,
): Split | null {
  const { length } = series.values;
  const parts = meanParts(series.values, cycles, choices);
  const { walk } = parts.level;
  const values = padded(parts.values, length);
  const fitted = padded(fittedMean(parts), length);
  const seasons = parts.seasons.map((season) => ({
    season: describeSeason(season, 'level'),
    values: padded(season.values, length),
  }));
  const seasonal = seasons.map((season) => season.values);
  const ofMean = structureOf(parts);

  const residuals = walk ? differences({ ...series, values: minus(values, fitted) }) : minus(values, fitted);
  const explained = walk ? null : explainedShare(values, residuals);
  const tied = !walk && (hasHeavyTies(values) || (!parts.log && restsOnZero(values, residuals)));
  const onlyShifts = ofMean.shifts.length > 0 && !ofMean.trend && seasons.length === 0;
  if (onlyShifts && !choices.shifts && explained! > STATES_SHARE && hasHeavyTies(values)) return null;
  const exact = isExactFit(values, residuals, parts.seasons);
  const ranked = tied && !exact && removesAnything({ ...ofMean, burnIn: 0 });
  const rest = exact
    ? residuals.map((value) => 0 * value)
    : ranked
      ? quantileResiduals(values, fitted, seed)
      : residuals;

  const known = parts.burnIn ? [] : parts.seasons.map(({ cycle }) => cycle);
  const ofSpread = [
    ...known,
    ...cycles.cycles.filter((cycle) => !known.some((other) => sameSeason(cycle, other))),
  ];
  const spread =
    exact || choices.spread === 'none'
      ? null
      : findSpread(rest, ofSpread, !cycles.imposed, choices.spread === 'trend');
  const structure: Structure = {
    ...ofMean,
    seasons: mergedSeasons([
      ...ofMean.seasons,
      ...(spread?.seasons ?? []).map((season) => describeSeason(season, 'spread')),
    ]),
    spreadTrend: spread !== null && choices.spread === 'trend',
  };
  if (!removesAnything(structure)) return null;
  const scored = spread !== null && tied && !ranked;
  const evened = scored
    ? quantileResiduals(values, spread.values, seed)
    : spread
      ? dividedBy(rest, spread.values)
      : rest;
  // The wild rows decided the level, so the calm ones may still be off it by many of their own standard deviations.
  const offset = structure.spreadTrend && !walk && !tied ? levelLeftIn(evened, ofMean) : null;
  const level = walk ? minus(values, ...seasonal) : padded(parts.level.values, length);
  return {
    structure,
    logs: parts.log ? values : null,
    level: offset ? level.map((value, t) => value + offset[t] * spread!.values[t]) : level,
    seasons,
    spread: spread?.values ?? null,
    remainder: offset ? minus(evened, offset) : evened,
    explained,
    ranked: ranked || scored,
  };
}
