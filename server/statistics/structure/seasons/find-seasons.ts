import { extentOf } from '../../numerics/survey';
import { minus, plus } from '../../series/arithmetic';
import { sameSeason } from '../structure';
import { aliasOf, type Cycle, cycleOfPeriod } from './cycle';
import { NESTED_FROM } from './evidence';
import { fitSeason, type FittedSeason, showsSeason } from './fit-season';
import { fundamentalPeriod, ownPeriod } from './fundamental';
import { linesOf } from './lines';
import { FEWEST_CYCLES, type Peak, screenedLines } from './periodogram';

/** A season that the calendar names needs fewer repeats than one that has to be searched for. */
export const FEWEST_GIVEN_CYCLES = 2.9;
/** Lines that are tried as seasons, from the highest. */
const MOST_TRIALS = 12;
/** A line this close to a harmonic, as a share of the season's own frequency, is that season changing. */
const SIDEBAND = 0.03;
/** How near a harmonic of another a season must lie to be part of it, in cycles over the whole series. */
const ON_HARMONIC = 0.25;

const STEADY = { mayChange: false, leaveNested: true };

function belongsTo({ cycle, orders }: FittedSeason, line: Peak, n: number): boolean {
  const cycles = n / cycle.period;
  return orders.some(
    (order) => Math.abs(line.cycles - aliasOf(order * cycles, n)) < Math.max(1, SIDEBAND * cycles),
  );
}

/** Slow noise can hide a fundamental from the search. It shows once its period is known: twice or three times this one. */
function cycleAround(rest: Float64Array, { period }: Cycle, found: FittedSeason[]): Cycle | undefined {
  return [2, 3]
    .filter((multiple) => multiple * period * FEWEST_CYCLES <= rest.length)
    .map((multiple) => cycleOfPeriod(multiple * period, rest.length))
    .find(
      (cycle) =>
        !found.some((season) => sameSeason(season.cycle, cycle)) && showsSeason(rest, cycle, 'given', 1),
    );
}

const byPeriod = (a: FittedSeason, b: FittedSeason): number => a.cycle.period - b.cycle.period;

/** A jagged season can be found one harmonic at a time. A whole period that fits in many times stays a season of its own. */
function withHarmonicsJoined(seasons: FittedSeason[], rest: Float64Array): FittedSeason[] {
  const n = rest.length;
  const picked = seasons.filter(({ cycle }) => !cycle.calendar);
  for (let multiple = 1; picked.length > 1 && multiple < NESTED_FROM; multiple++) {
    const period = multiple * picked.at(-1)!.cycle.period;
    const members = picked.filter(({ cycle }) => {
      const order = Math.round(period / cycle.period);
      const nested = order >= NESTED_FROM && Number.isInteger(cycle.period);
      return !nested && Math.abs(n / cycle.period - (order * n) / period) < ON_HARMONIC;
    });
    if (members.length < (multiple > 1 ? 3 : 2) || period * FEWEST_CYCLES > n) continue;
    const together = plus(rest, ...members.map(({ values }) => values));
    const joined = fitSeason(together, cycleOfPeriod(period, n), { mayChange: false, leaveNested: false });
    return [...seasons.filter((season) => !members.includes(season)), joined];
  }
  return seasons;
}

/** Steady seasons: first among the given cycles, then at the peaks of the spectrum of what those leave. The `known` ones are kept. */
export function findSeasons(
  values: Float64Array,
  given: Cycle[],
  { search = true, known = [] }: { search?: boolean; known?: FittedSeason[] } = {},
): FittedSeason[] {
  const n = values.length;
  const found = [...known];
  let rest = known.length ? minus(values, ...known.map((season) => season.values)) : values;
  const tryOut = (cycle: Cycle, period: 'given' | 'picked'): void => {
    if (found.some((season) => sameSeason(season.cycle, cycle)) || !showsSeason(rest, cycle, period)) return;
    const season = fitSeason(rest, cycle, STEADY);
    const longer = period === 'picked' && cycleAround(minus(rest, season.values), cycle, found);
    found.push(longer ? fitSeason(rest, longer, STEADY) : season);
    rest = minus(rest, found.at(-1)!.values);
  };
  const { count } = extentOf(values);
  for (const cycle of given) if (count >= FEWEST_GIVEN_CYCLES * cycle.period) tryOut(cycle, 'given');

  const lines = search ? screenedLines(rest, linesOf) : [];
  const open = (line: Peak): boolean => !found.some((season) => belongsTo(season, line, n));
  let trials = 0;
  for (const line of lines) {
    if (!open(line)) continue;
    if (trials === MOST_TRIALS) break;
    trials++;
    const others = lines.filter(open);
    // The line may be a harmonic of a longer season, or a season of its own within that one.
    for (const period of new Set([fundamentalPeriod(line, others, n), ownPeriod(line, others, n)]))
      if (open(line) && period >= 2) tryOut(cycleOfPeriod(period, n), 'picked');
  }
  return withHarmonicsJoined(found.sort(byPeriod), rest).sort(byPeriod);
}

/** Fits each season again to what the others leave, now with its slow changes. */
export function refitted(values: Float64Array, seasons: FittedSeason[]): FittedSeason[] {
  let rest = minus(values, ...seasons.map((season) => season.values));
  return seasons.map((season) => {
    const own = plus(rest, season.values);
    const fitted = fitSeason(own, season.cycle, {
      mayChange: true,
      leaveNested: false,
      harmonics: season.orders.at(-1),
    });
    rest = minus(own, fitted.values);
    return fitted;
  });
}

/** Seasons that are given, and so not tested. */
export function imposedSeasons(values: Float64Array, cycles: Cycle[]): FittedSeason[] {
  let rest = values;
  return cycles.map((cycle) => {
    const season = fitSeason(rest, cycle, { mayChange: false, leaveNested: false });
    rest = minus(rest, season.values);
    return season;
  });
}
