import { DateTime, Settings } from 'luxon';
import type { ReadingOptions } from '../../contract/options/reading';

export const DAY = 86_400_000;
export const HOUR = DAY / 24;
const YEAR = 365.2425 * DAY;
/** In each unit of time; in years and months on average. */
export const MILLISECONDS = {
  year: YEAR,
  month: YEAR / 12,
  week: 7 * DAY,
  day: DAY,
  hour: HOUR,
  minute: 60_000,
  second: 1000,
  millisecond: 1,
  microsecond: 1e-3,
  nanosecond: 1e-6,
};
/** The numbers that are taken for a year. */
export const YEARS = { min: 1500, max: 2200 };

/** The latest year that two digits are taken for, as in Luxon. */
export const LAST_SHORT_YEAR = 2060;
export const fullYear = (digits: number): number => digits + (digits <= LAST_SHORT_YEAR % 100 ? 2000 : 1900);

/** The zone and the language are fixed, so that the machine's own change nothing. */
export const FIXED = { zone: 'utc', locale: 'en-US' };
// Luxon would still ask for the machine's language, which takes as long as reading a small file.
Settings.defaultLocale = FIXED.locale;
/** Of a Luxon pattern, or of a format that the user gave. */
export function yearDigits(pattern: string): number {
  if (pattern.includes('%')) return /%[YGF]/.test(pattern) ? 4 : pattern.includes('%y') ? 2 : 0;
  return /[yk]+/.exec(pattern)?.[0].length ?? 0;
}

/** NaN where there is no such day. */
export function dayOf(year: number, month: number, day: number): number {
  // Date.UTC would take a climate model's year 1 for 1901.
  const date = new Date(0);
  const time = date.setUTCFullYear(year, month - 1, day);
  return date.getUTCFullYear() === year && date.getUTCMonth() + 1 === month && date.getUTCDate() === day
    ? time
    : NaN;
}

/** The Monday of an ISO week; NaN where there is no such week. */
export function weekOf(weekYear: number, weekNumber: number): number {
  if (![weekYear, weekNumber].every(Number.isInteger)) return NaN;
  return DateTime.fromObject({ weekYear, weekNumber }, FIXED).toMillis();
}

/** Null for a pattern in which day and month cannot be confused. */
export function dateOrderOf(pattern: string): ReadingOptions['dateOrder'] | null {
  if (pattern === 'yy M d') return 'year-first';
  return pattern.startsWith('d M ') ? 'day-first' : pattern.startsWith('M d ') ? 'month-first' : null;
}

/** Dates without a year are put in a leap year only if they need one. */
export const SOME_YEAR = { common: 2001, leap: 2000 };
