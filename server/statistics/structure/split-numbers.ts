import { differences } from '../preparation/transforms';
import type { Series } from '../series/series';
import { dividedBy, minus } from '../series/arithmetic';
import { goodnessOf } from './goodness';
import { findLevel } from './level/level';
import type { Cycles } from './cycles-to-try';
import { fittedMean, type MeanParts, structureOf } from './mean-parts';
import { describeSeason } from './seasons/fit-season';
import { type Split, STATES_SHARE } from './split';
import { findSpread, type Spread } from './spread';
import {
  mergedSeasons,
  removesAnything,
  sameSeason,
  type Structure,
  type StructureChoices,
} from './structure';
import { hasHeavyTies, quantileResiduals, restsOnZero } from './ties';

function padded(values: Float64Array, length: number): Float64Array {
  if (values.length === length) return values;
  const whole = new Float64Array(length).fill(NaN);
  whole.set(values, length - values.length);
  return whole;
}

/** The same kind of level once more. */
function levelLeftIn(remainder: Float64Array, { trend, shifts }: Structure): Float64Array {
  return findLevel(remainder, { trend: trend ? 'smooth' : 'none', shifts }).values;
}

/** What the parts of the mean leave. */
interface Residuals {
  values: Float64Array;
  explained: number;
  exact: boolean;
  /** The series has many equal values, or rests on zero. */
  tied: boolean;
  /** So these are normal scores. */
  ranked: boolean;
}

function residualsOf(series: Series, parts: MeanParts, seed: number): Residuals {
  const { length } = series.values;
  const { walk } = parts.level;
  const values = padded(parts.values, length);
  const fitted = padded(fittedMean(parts), length);
  const rest = walk ? differences({ ...series, values: minus(values, fitted) }) : minus(values, fitted);
  const { explained, exact } = goodnessOf(values, rest, parts.seasons);
  const tied = !walk && (hasHeavyTies(values) || (!parts.log && restsOnZero(values, rest)));
  const ranked = tied && !exact && removesAnything({ ...structureOf(parts), burnIn: 0 });
  const about = { explained, exact, tied, ranked };
  if (exact) return { ...about, values: rest.map((value) => 0 * value) };
  return { ...about, values: ranked ? quantileResiduals(values, fitted, seed) : rest };
}

/** The spread is tried for the seasons of the mean, and for the cycles that those were sought among. */
function spreadOf(
  residuals: Residuals,
  parts: MeanParts,
  { cycles, imposed }: Cycles,
  { spread }: StructureChoices,
): Spread | null {
  if (residuals.exact || spread === 'none') return null;
  // After a burn-in the mean's own cycles start at another row.
  const known = parts.burnIn ? [] : parts.seasons.map(({ cycle }) => cycle);
  const others = cycles.filter((cycle) => !known.some((other) => sameSeason(cycle, other)));
  return findSpread(residuals.values, [...known, ...others], {
    search: !imposed,
    withTrend: spread === 'trend',
  });
}

/** One series of numbers, given the parts of its mean. Null where there is nothing to remove. */
export function splitNumbers(
  series: Series,
  parts: MeanParts,
  cycles: Cycles,
  choices: StructureChoices,
  seed: number,
): Split | null {
  const { length } = series.values;
  const { walk } = parts.level;
  const values = padded(parts.values, length);
  const ofMean = structureOf(parts);
  const residuals = residualsOf(series, parts, seed);
  const { explained, tied, ranked } = residuals;
  const onlyShifts = ofMean.shifts.length > 0 && !walk && !ofMean.trend && parts.seasons.length === 0;
  if (onlyShifts && !choices.shifts && explained > STATES_SHARE && hasHeavyTies(values)) return null;

  const spread = spreadOf(residuals, parts, cycles, choices);
  const ofSpread = (spread?.seasons ?? []).map((season) => describeSeason(season, 'spread'));
  const structure: Structure = {
    ...ofMean,
    seasons: mergedSeasons([...ofMean.seasons, ...ofSpread]),
    spreadTrend: spread !== null && choices.spread === 'trend',
  };
  if (!removesAnything(structure)) return null;

  const rankedBySpread = spread !== null && tied && !ranked;
  const evened = rankedBySpread
    ? quantileResiduals(values, spread.values, seed)
    : spread
      ? dividedBy(residuals.values, spread.values)
      : residuals.values;
  // The wild rows decided the level, so the calm ones may still be off it by many of their own standard deviations.
  const offset = structure.spreadTrend && !walk && !tied ? levelLeftIn(evened, ofMean) : null;
  const seasons = parts.seasons.map((season) => ({
    season: describeSeason(season, 'level'),
    values: padded(season.values, length),
  }));
  const level = walk
    ? minus(values, ...seasons.map((season) => season.values))
    : padded(parts.level.values, length);
  return {
    structure,
    logs: parts.log ? values : null,
    level: offset ? level.map((value, t) => value + offset[t] * spread!.values[t]) : level,
    seasons,
    spread: spread?.values ?? null,
    remainder: offset ? minus(evened, offset) : evened,
    explained: walk ? null : explained,
    ranked: ranked || rankedBySpread,
  };
}
