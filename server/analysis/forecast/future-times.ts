import { group, median, mode, range } from 'd3-array';
import { DateTime } from 'luxon';
import { DAY } from '../../table/cells/dates';
import type { Timeline } from '../../table/table';
import { type BusinessDays, dayAt, modulo } from '../../table/time/business-days';
import type { OpeningHours } from '../../table/time/opening-hours';
import type { Spacing } from '../../table/time/spacing';
import { holidaysIn } from './holidays';

const ROWS_JUDGED = 30_000;
const MONTHS_JUDGED = 24;
const SESSIONS_JUDGED = 15;
/** A weekend and a holiday can push the first or last working day this far into a month. */
const MOST_DAYS_CLOSED = 3;

const isWeekday = ({ weekday }: DateTime): boolean => weekday <= 5;

function nearestWeekday(date: DateTime, direction: 1 | -1): DateTime {
  return isWeekday(date) ? date : nearestWeekday(date.plus({ days: direction }), direction);
}

/** Where in its month a row falls: at the end, on the first or last working day, or on a fixed day. */
function dayOfMonthRule(dates: DateTime[]): (month: DateTime) => DateTime {
  const lastDay = (month: DateTime): DateTime => month.set({ day: month.daysInMonth });
  const daysLeft = dates.map((date) => date.daysInMonth! - date.day);
  if (daysLeft.every((left) => left === 0)) return lastDay;
  if (dates.every(isWeekday) && dates.some(({ day }) => day !== dates[0].day)) {
    if (daysLeft.every((left) => left <= MOST_DAYS_CLOSED))
      return (month) => nearestWeekday(lastDay(month), -1);
    if (dates.every(({ day }) => day <= 1 + MOST_DAYS_CLOSED)) return (month) => nearestWeekday(month, 1);
  }
  const day = mode(dates, (date) => date.day);
  return (month) => month.set({ day: Math.min(day, month.daysInMonth!) });
}

function monthsAfter(past: Float64Array, months: number, count: number): number[] {
  const dates = Array.from(past.subarray(-MONTHS_JUDGED), (time) =>
    DateTime.fromMillis(time, { zone: 'utc' }),
  );
  const place = dayOfMonthRule(dates);
  const start = dates.at(-1)!.set({ day: 1 });
  return range(1, count + 1).map((step) => place(start.plus({ months: step * months })).toMillis());
}

/** The days after `last` that are neither weekend nor holiday, all counted from the origin. */
function openDaysAfter({ origin, openDays }: BusinessDays, days: number[], count: number): number[] {
  const first = Math.floor(origin / DAY);
  const isWorkingDay = (day: number): boolean => openDays[modulo(day - first, 7)];
  const isHoliday = holidaysIn(
    days.map((day) => first + day),
    isWorkingDay,
  );
  const open: number[] = [];
  for (let day = days.at(-1)! + 1; open.length < count; day++)
    if (isWorkingDay(first + day) && !isHoliday(first + day)) open.push(day);
  return open;
}

function businessDaysAfter(past: Float64Array, spacing: BusinessDays, count: number): number[] {
  const days = Array.from(past, (time) => dayAt(spacing.origin, time));
  return openDaysAfter(spacing, days, count).map((day) => past.at(-1)! + (day - days.at(-1)!) * DAY);
}

/** The rest of the last session, and then sessions like the latest whole one, so that a change of the clocks is kept. */
function openHoursAfter(past: Float64Array, hours: OpeningHours, count: number): number[] {
  const { boundary, cycle, length } = hours;
  const sessions = group(past, (time) => Math.floor((time - boundary) / cycle));
  const recent = [...sessions].slice(-SESSIONS_JUDGED);
  const usual = median(recent, ([, times]) => times.length)!;
  const [model, slots] = recent.findLast(([, times]) => times.length >= usual)!;
  const held = [...sessions.keys()];
  const wanted = Math.ceil(count / slots.length);
  const later =
    cycle === DAY ? openDaysAfter(hours, held, wanted) : range(1, wanted + 1).map((k) => held.at(-1)! + k);
  return [held.at(-1)!, ...later]
    .flatMap((session) => slots.map((time) => time + (session - model) * cycle))
    .filter((time) => time > past.at(-1)! + length / 2)
    .slice(0, count);
}

function datesAfter(times: Float64Array, spacing: Spacing | null, count: number): number[] | null {
  const past = times.filter((time) => !Number.isNaN(time));
  if (!spacing || spacing.kind === 'irregular' || past.length === 0) return null;
  if (spacing.kind === 'business days') return businessDaysAfter(past, spacing, count);
  if (spacing.kind === 'opening hours') return openHoursAfter(past, spacing, count);
  const { amount = 0, unit } = spacing.step ?? {};
  if (unit === 'month' || unit === 'year')
    return monthsAfter(past, unit === 'year' ? 12 * amount : amount, count);
  return range(1, count + 1).map((step) => past.at(-1)! + step * spacing.length);
}

/** For a time column of plain numbers, such as a training step. */
function countsAfter(counts: Float64Array, spacing: Spacing | null, count: number): number[] | null {
  const last = counts.findLast((value) => !Number.isNaN(value));
  const stride = median(counts.subarray(1), (value, t) => value - counts[t]);
  if (spacing?.kind !== 'regular' || last === undefined || !stride) return null;
  // The stride carries the rounding error of a difference.
  return range(1, count + 1).map((step) =>
    Number((last + step * Number(stride.toPrecision(9))).toPrecision(15)),
  );
}

/** The times of the rows that would follow these, which are in order and may have holes. Null if their spacing is irregular. */
export function timesFollowing(
  { spacing, times: dated }: Timeline,
  times: Float64Array,
  count: number,
): number[] | null {
  const latest = times.subarray(-ROWS_JUDGED);
  // Where the time starts again, another series came before.
  const own = latest.subarray(
    Math.max(
      0,
      latest.findLastIndex((time, t) => time < latest[t - 1]),
    ),
  );
  return (dated ? datesAfter : countsAfter)(own, spacing, count);
}
