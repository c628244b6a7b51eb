import { extentOf } from '../numerics/survey';
import { minus, plus } from '../series/arithmetic';
import { sampleMedian } from './sample';
import { fenced } from './filters';
import { transientRows } from './transient';
import type { Cycles } from './cycles-to-try';
import { findLevel, type Level } from './level/level';
import { allowsLog, evidenceForLog, logged } from './log-scale';
import type { Cycle } from './seasons/cycle';
import { FEWEST_GIVEN_CYCLES, findSeasons, imposedSeasons, refitted } from './seasons/find-seasons';
import { describeSeason, type FittedSeason } from './seasons/fit-season';
import { mergedSeasons, sameSeason, type Structure, type StructureChoices } from './structure';
import { hasHeavyTies } from './ties';

/** The parts of one series' mean. They add up, on the log scale if `log` is set. */
export interface MeanParts {
  log: boolean;
  burnIn: number;
  /** On that scale, and missing during the burn-in. */
  values: Float64Array;
  level: Level;
  seasons: FittedSeason[];
}

/** The log-likelihood by which logs must win. */
const LOG_GAIN = 4;
/** A positive random walk is taken for a price unless its changes clearly keep one size. Markets are wilder when low, so the power is under 1. */
const PRICE_POWER = 0.2;
/** Within this ratio of its extremes, the level varies too little to tell. */
const NARROW = 2;
/** A day or a year of which the values fill about this many is also tried as a term of the level. */
const FEW_CYCLES = { from: 0.8, to: 8 };

/** In a longer series a trend or a shift is too slow to hide a season. */
const SEARCHED_TWICE = 50_000;

export function isSlowCycle({ period, calendar }: Cycle, count: number): boolean {
  return (
    (calendar === 'year' || calendar === 'day') &&
    count > FEW_CYCLES.from * period &&
    count < FEW_CYCLES.to * period
  );
}

const valuesOf = (seasons: FittedSeason[]): Float64Array[] => seasons.map(({ values }) => values);

const staysPut = ({ walk, trend, shifts }: Level): boolean => !walk && !trend && shifts.length === 0;

function partsOnScale(
  values: Float64Array,
  { cycles, imposed }: Cycles,
  choices: StructureChoices,
): Pick<MeanParts, 'level' | 'seasons'> {
  const tame = fenced(values);
  const { count } = extentOf(values);
  const repeats = ({ period }: Cycle): number => count / period;
  const often = cycles.filter((cycle) => repeats(cycle) >= FEWEST_GIVEN_CYCLES);
  const mayWalk = !hasHeavyTies(values);
  const levelBeside = (seasons: FittedSeason[]): Level =>
    findLevel(minus(tame, ...valuesOf(seasons)), {
      ...choices,
      slowCycles: cycles.filter(
        (cycle) =>
          !seasons.some((season) => sameSeason(season.cycle, cycle)) &&
          (imposed || isSlowCycle(cycle, count)),
      ),
      imposeCycles: imposed,
      mayBeStationary: seasons.length === 0,
      mayWalk,
    });

  let seasons = imposed ? imposedSeasons(tame, often) : findSeasons(tame, often);
  let level = levelBeside(seasons);
  const levelled = (): Float64Array => minus(tame, level.values, ...valuesOf(level.seasons));
  // A shift or a steep trend can hide a season, or blur its period.
  if (!imposed && (level.trend || level.shifts.length) && values.length <= SEARCHED_TWICE)
    seasons = findSeasons(levelled(), often, { known: seasons.filter(({ cycle }) => cycle.calendar) });
  if (seasons.length) {
    seasons = refitted(levelled(), seasons);
    level = levelBeside(seasons);
  }
  const all = [...seasons, ...level.seasons];
  if (all.length > 0 || !staysPut(level)) return { level, seasons: all };
  // About the median, a run of unchanged prices stays at exactly 0 when it is divided by the spread.
  return {
    level: { ...level, values: new Float64Array(values.length).fill(sampleMedian(values)) },
    seasons: all,
  };
}

function partsAfter(
  given: Float64Array,
  burnIn: number,
  cycles: Cycles,
  choices: StructureChoices,
): MeanParts {
  const kept = given.subarray(burnIn);
  const later = {
    ...cycles,
    cycles: cycles.cycles.map((cycle) => ({ ...cycle, slotAt: cycle.slotAt.subarray(burnIn) })),
  };
  const shifts = choices.shifts?.map((row) => row - burnIn).filter((row) => row > 0 && row < kept.length);
  const onScale = (log: boolean): MeanParts => {
    const values = log ? logged(kept) : kept;
    return { log, burnIn, values, ...partsOnScale(values, later, { ...choices, shifts }) };
  };
  if (choices.log !== undefined) return onScale(choices.log);
  if (!allowsLog(kept)) return onScale(false);
  const { gain, power } = evidenceForLog(kept);
  const parts = onScale(gain > LOG_GAIN);
  if (parts.log && parts.seasons.length) {
    // A season's own slopes can pass for noise that grows with the level, so the test is repeated without them.
    const rest = minus(parts.values, ...valuesOf(parts.seasons));
    const changeAt = (t: number): number => (rest[t] - rest[t - 1]) * Math.sqrt(kept[t] * kept[t - 1]);
    return evidenceForLog(kept, changeAt).gain > 0 ? parts : onScale(false);
  }
  const { min, max } = extentOf(kept);
  const price =
    parts.level.walk &&
    parts.seasons.length === 0 &&
    (max < NARROW * min || gain > -LOG_GAIN || power > PRICE_POWER);
  return price && !parts.log ? onScale(true) : parts;
}

/** The parts of the rows after the burn-in. A start counts as one only if the level stays put from then on. */
export function meanParts(values: Float64Array, cycles: Cycles, choices: StructureChoices): MeanParts {
  if (choices.burnIn !== undefined) return partsAfter(values, choices.burnIn, cycles, choices);
  const transient = transientRows(values);
  const settled = transient ? partsAfter(values, transient, cycles, choices) : null;
  return settled && staysPut(settled.level) ? settled : partsAfter(values, 0, cycles, choices);
}

export const fittedMean = ({ level, seasons }: MeanParts): Float64Array =>
  plus(level.values, ...valuesOf(seasons));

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
