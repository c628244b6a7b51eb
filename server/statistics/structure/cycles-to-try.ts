import { DataError } from '../data-error';
import { type Cycle, cycleOfPeriod } from './seasons/cycle';
import { type CalendarName, sameSeason, type StructureChoices } from './structure';

/** The cycles to test, or with `imposed` the only ones to remove. */
export interface Cycles {
  cycles: Cycle[];
  imposed: boolean;
}

function chosenCycle(season: number | CalendarName, length: number, calendar: Cycle[]): Cycle {
  if (typeof season === 'number') {
    if (season > length)
      throw new DataError(`A season of ${season} rows is longer than the series.`, 'seasons');
    return cycleOfPeriod(season, length);
  }
  const cycle = calendar.find((each) => each.calendar === season);
  if (cycle) return cycle;
  throw new DataError(
    `A season of one ${season} needs dates that span it, at two rows or more to the ${season}. Give its length in rows instead.`,
    'seasons',
  );
}

/** The seasons that were chosen, or else those of the calendar and any that are suspected. */
export function cyclesToTry(
  length: number,
  calendar: Cycle[],
  { seasons, suspected = [] }: StructureChoices,
): Cycles {
  const cycles = seasons
    ? seasons.map((season) => chosenCycle(season, length, calendar))
    : [...calendar, ...suspected.map((period) => cycleOfPeriod(period, length))];
  return {
    cycles: cycles
      .filter((cycle, k) => !cycles.slice(0, k).some((other) => sameSeason(cycle, other)))
      .sort((a, b) => a.period - b.period),
    imposed: seasons !== undefined,
  };
}
