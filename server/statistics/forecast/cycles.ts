import { median } from 'd3-array';
import { calendarCycles } from '../structure/calendar';
import { findStructure } from '../structure/decompose';
import { sameSeason, type Season, type StructureChoices } from '../structure/structure';
import type { Cycle, History } from './task';

type Period = Pick<Season, 'period' | 'calendar'>;

/** A week of five-minute rows. */
const LONGEST_LAG = 2016;
/** Lags slip against a cycle whose length is further than this from a whole number of rows. */
const MOST_SLIP = 0.2;
/** With fewer repeats a cycle cannot be learned, and with more the search would have found it. */
const REPEATS_TO_GUESS = { fewest: 2, most: 3 };
/** In fewer rows the search misses a weak cycle however often it repeats. */
const ROWS_TO_SEARCH = 150;
/** Days of hours, half hours, quarter hours, ten and five minutes. Rows that follow a day mostly follow a week. */
const USUAL_DAYS = [24, 48, 96, 144, 288];
/** Quarters, days, months and hours. So few rows without dates are tested for these, which takes less than a search. */
const USUAL_PERIODS = [4, 7, 12, 24];
/** Of the series that are searched, those that must show a cycle. */
const SHARE_OF_PANEL = 0.25;
const MOST_CYCLES = 3;

function cycleOf({ period, calendar }: Period, guessed = false): Cycle {
  const rows = Math.round(period);
  const keepsStep = calendar !== 'month' && rows <= LONGEST_LAG && Math.abs(period - rows) <= MOST_SLIP;
  const isDated =
    calendar === 'week' ? period <= 7 : calendar === 'month' || (calendar === 'year' && period > 12);
  return { period, lag: keepsStep ? rows : null, calendar: isDated ? calendar! : undefined, guessed };
}

const datesOf = ({ times, values }: History): Float64Array | null =>
  times && times.subarray(0, values.length);

function seasonsOf(history: History): Period[] {
  const suspected = history.times || history.values.length >= ROWS_TO_SEARCH ? [] : USUAL_PERIODS;
  const choices = { suspected, shifts: [], spread: 'none', burnIn: 0 } satisfies StructureChoices;
  const seasons = findStructure(history.values, datesOf(history), choices).seasons.filter(
    ({ inLevel }) => inLevel,
  );
  // A harmonic passes the test of a suspected period too, and so few rows seldom hold two seasons.
  return suspected.length ? seasons.slice(-1) : seasons;
}

function foundIn(histories: History[]): Period[] {
  const alike: Period[][] = [];
  for (const history of histories) {
    for (const season of seasonsOf(history)) {
      const known = alike.find(([first]) => sameSeason(first, season));
      if (known) known.push(season);
      else alike.push([season]);
    }
  }
  return alike
    .filter(({ length }) => length >= SHARE_OF_PANEL * histories.length)
    .sort((a, b) => b.length - a.length)
    .slice(0, MOST_CYCLES)
    .map((seasons) => ({ calendar: seasons[0].calendar, period: median(seasons, ({ period }) => period)! }));
}

function guessesBeside(found: Period[], history: History): Period[] {
  const { length } = history.values;
  const dates = datesOf(history);
  const day = found.find(({ period, calendar }) =>
    dates ? calendar === 'day' : USUAL_DAYS.includes(Math.round(period)),
  );
  const possible: Period[] = dates
    ? calendarCycles(dates).filter(({ calendar }) => calendar !== 'hour' && calendar !== 'month')
    : day
      ? [{ period: 7 * Math.round(day.period), calendar: null }]
      : [];
  return possible.filter(
    (cycle) =>
      !found.some((season) => sameSeason(season, cycle)) &&
      length >= REPEATS_TO_GUESS.fewest * cycle.period &&
      (length < Math.max(ROWS_TO_SEARCH, REPEATS_TO_GUESS.most * cycle.period) ||
        (day && cycle.calendar !== 'year')),
  );
}

/** The cycles of these series, shortest first: those given, or else those found and those too long to be ruled out. */
export function cyclesOf(histories: History[], periods?: number[]): Cycle[] {
  const known = periods?.map((period): Period => ({ period, calendar: null })) ?? foundIn(histories);
  const longest = histories.reduce((a, b) => (b.values.length > a.values.length ? b : a));
  const guesses = periods ? [] : guessesBeside(known, longest);
  return [...known.map((each) => cycleOf(each)), ...guesses.map((each) => cycleOf(each, true))].sort(
    (a, b) => a.period - b.period,
  );
}
