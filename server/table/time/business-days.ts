import { sum } from 'd3-array';
import { DAY } from '../cells/dates';

/** Markets have closed for up to this many working days in a row; a longer absence is a hole. */
const LONGEST_HOLIDAY = 4;
/** A day of the week with less than this share of the commonest day's rows is closed. */
const RARELY_OPEN = 0.1;
const FEWEST_WORKING_DAYS = 4;

export const modulo = (value: number, cycle: number): number => ((value % cycle) + cycle) % cycle;

export interface BusinessDays {
  /** Any time in the data. Days and weekdays are counted from it. */
  origin: number;
  openDays: boolean[];
}

export const dayAt = (origin: number, time: number): number => Math.round((time - origin) / DAY);

export function openDaysAmong(times: ArrayLike<number>, origin: number): boolean[] {
  const seen = new Array<number>(7).fill(0);
  for (let row = 0; row < times.length; row++)
    if (!Number.isNaN(times[row])) seen[modulo(dayAt(origin, times[row]), 7)]++;
  return seen.map((count) => count > RARELY_OPEN * Math.max(...seen));
}

/** Daily data in which one to three days of the week hardly ever occur. */
export function businessDays(times: Float64Array): BusinessDays | null {
  const origin = times.find((time) => !Number.isNaN(time))!;
  const openDays = openDaysAmong(times, origin);
  const perWeek = sum(openDays, Number);
  const spansWeekend = times.some((time) => Math.abs(dayAt(origin, time)) >= 7);
  return perWeek === 7 || perWeek < FEWEST_WORKING_DAYS || !spansWeekend ? null : { origin, openDays };
}

/** The working days that are absent between two times, unless they are few enough to be a holiday. */
export function closedDaysBetween(
  { origin, openDays }: BusinessDays,
  earlier: number,
  later: number,
): number {
  const from = dayAt(origin, earlier) + 1;
  const to = dayAt(origin, later);
  if (to - from <= LONGEST_HOLIDAY) return 0;
  const weeks = Math.floor((to - from) / 7);
  let absent = weeks * sum(openDays, Number);
  for (let day = from + 7 * weeks; day < to; day++) absent += Number(openDays[modulo(day, 7)]);
  return absent > LONGEST_HOLIDAY ? absent : 0;
}
