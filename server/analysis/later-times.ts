import { bisectRight, range } from 'd3-array';
import { formatTime } from '../contract/reports/wording';
import { DAY } from '../table/cells/dates';
import { modulo } from '../table/time/business-days';
import type { Table } from '../table/table';
import { timeAxisOf } from './clock';

const WEEK = 7 * DAY;
/** Enough for a holiday not to pass for a closed day, and recent enough to follow a change of hours. */
const WEEKS_OF_SCHEDULE = 3;

/** The same day of later months, or their last day where the dates are month ends. */
function laterMonths(last: number, months: number, count: number): number[] {
  const date = new Date(last);
  const atMonthEnd = new Date(last + DAY).getUTCDate() === 1;
  return range(1, count + 1).map((step) => {
    const month = date.getUTCMonth() + step * months;
    const days = new Date(Date.UTC(date.getUTCFullYear(), month + 1, 0)).getUTCDate();
    return new Date(last).setUTCMonth(month, atMonthEnd ? days : Math.min(days, date.getUTCDate()));
  });
}

/** Repeats the times of the week that the last weeks had. Holidays to come are not known. */
function laterOpenTimes(times: Float64Array, last: number, step: number, count: number): number[] {
  const recent = times.filter((time) => time <= last && time > last - WEEKS_OF_SCHEDULE * WEEK);
  const rounded = (time: number): number => Math.round((time - last) / step) * step;
  const slots = [...new Set(recent.map((time) => modulo(rounded(time), WEEK)))].sort((a, b) => a - b);
  const first = bisectRight(slots, 0);
  return range(first, first + count).map(
    (k) => last + Math.floor(k / slots.length) * WEEK + slots[k % slots.length],
  );
}

/** The times of the `count` rows that would follow the one at `position`. Null without a time column that keeps a step. */
export function timesAfter(table: Table, position: number, count: number): number[] | null {
  const { spacing } = table.timeline;
  const times = timeAxisOf(table);
  if (!times || !spacing || spacing.kind === 'irregular' || Number.isNaN(times[position])) return null;
  const last = times[position];
  if (spacing.kind === 'business days') return laterOpenTimes(times, last, DAY, count);
  if (spacing.kind === 'opening hours')
    return laterOpenTimes(times, last, Math.min(spacing.length, 60_000), count);
  const { amount = 0, unit } = spacing.step ?? {};
  if (unit === 'month' || unit === 'year')
    return laterMonths(last, unit === 'year' ? 12 * amount : amount, count);
  return range(1, count + 1).map((step) => last + step * spacing.length);
}

/** A value of the time axis as exports and sentences give it: ISO 8601 for a date, and otherwise the number. */
export function timeText({ timeline }: Table, time: number): string {
  return timeline.times ? formatTime(time) : String(Number(time.toPrecision(12)));
}
