export type CalendarName = 'hour' | 'day' | 'week' | 'month' | 'year';

export interface Season {
  /** In rows. */
  period: number;
  /** Set where its phase is read from the dates. */
  calendar: CalendarName | null;
  /** The highest harmonic that its shape needs. */
  harmonics: number;
  /** Its shape changes slowly from cycle to cycle. */
  changing: boolean;
  inLevel: boolean;
  inSpread: boolean;
}

/** What a series never forgets, and so what has to go before its memory can be measured. */
export interface Structure {
  log: boolean;
  /** The level is a random walk, so the remainder is made of its changes. */
  differenced: boolean;
  trend: boolean;
  /** The trend is a level that wanders, too slowly to show in the changes from row to row. */
  wandering: boolean;
  /** Shortest first. */
  seasons: Season[];
  /** The first position of each new level, from 0. */
  shifts: number[];
  /** Positions dropped from the start. */
  burnIn: number;
  /** The spread changes for good, and is evened out. */
  spreadTrend: boolean;
}

/** Parts that are given rather than found. Whatever is left out is found from the data. */
export interface StructureChoices {
  log?: boolean;
  trend?: 'none' | 'smooth' | 'walk';
  /** Periods in rows, or cycles of the calendar. */
  seasons?: (number | CalendarName)[];
  /** Periods to test beside the calendar's, where `seasons` is left out. */
  suspected?: number[];
  shifts?: number[];
  burnIn?: number;
  /** What is evened out in the spread: nothing, its seasons, or its trend too. */
  spread?: 'none' | 'seasons' | 'trend';
}

export const choosesAnything = (choices: StructureChoices): boolean =>
  Object.values(choices).some((choice) => choice !== undefined);

export const NO_STRUCTURE: Structure = {
  log: false,
  differenced: false,
  trend: false,
  wandering: false,
  seasons: [],
  shifts: [],
  burnIn: 0,
  spreadTrend: false,
};

/** Logs alone remove nothing: β is the same for any one-to-one change of the values. */
export function removesAnything(structure: Structure): boolean {
  const { differenced, trend, seasons, shifts, burnIn, spreadTrend } = structure;
  return differenced || trend || spreadTrend || seasons.length + shifts.length + burnIn > 0;
}

/** Periods within this share of each other are one season. */
const SAME_PERIOD = 0.01;

export function sameSeason(
  a: Pick<Season, 'period' | 'calendar'>,
  b: Pick<Season, 'period' | 'calendar'>,
): boolean {
  return a.calendar && b.calendar
    ? a.calendar === b.calendar
    : Math.abs(a.period / b.period - 1) < SAME_PERIOD;
}

/** Each season once, with all that is true of any of its copies. */
export function mergedSeasons(seasons: Season[]): Season[] {
  const merged: Season[] = [];
  for (const season of seasons) {
    const known = merged.find((other) => sameSeason(season, other));
    if (!known) {
      merged.push({ ...season });
      continue;
    }
    known.harmonics = Math.max(known.harmonics, season.harmonics);
    known.changing ||= season.changing;
    known.inLevel ||= season.inLevel;
    known.inSpread ||= season.inSpread;
  }
  return merged.sort((a, b) => a.period - b.period);
}

/** All that was removed from any series of a panel. */
export function unionOf(groups: Structure[]): Structure {
  const any = (part: 'log' | 'differenced' | 'trend' | 'wandering' | 'spreadTrend'): boolean =>
    groups.some((each) => each[part]);
  return {
    log: any('log'),
    differenced: any('differenced'),
    trend: any('trend'),
    wandering: any('wandering'),
    seasons: mergedSeasons(groups.flatMap(({ seasons }) => seasons)),
    shifts: [...new Set(groups.flatMap(({ shifts }) => shifts))].sort((a, b) => a - b),
    burnIn: groups.reduce((most, { burnIn }) => Math.max(most, burnIn), 0),
    spreadTrend: any('spreadTrend'),
  };
}
