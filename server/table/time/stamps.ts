// Times that are written as plain numbers, or with part of the year left out.
import { DateTime } from 'luxon';
import { extentOf } from '../../statistics/numerics/summary';
import { DAY, dayOf, yearDigits } from '../cells/dates';
import type { Column } from '../table';
import { onGrid, orderliness } from './course';

const STAMP_NAME =
  /date|time|stamp|epoch|unix|yymm|^(?:t|ts|dt|index|day|week|month|year.?(?:month|week)|period|created|updated)$|_at$/i;
type Conversion = (value: number) => number;

/** The two digits that stand `place` pairs from the right. */
const pair = (value: number, place: number): number => Math.floor(value / 100 ** place) % 100;

/** Milliseconds since midnight of hh, hhmm or hhmmss, which have 1, 2 and 3 pairs of digits. */
export function packedClock(value: number, pairs: number): number {
  const full = value * 100 ** (3 - pairs);
  const hours = Math.floor(full / 1e4);
  const minutes = pair(full, 1);
  const seconds = pair(full, 0);
  return Number.isInteger(value) && value >= 0 && hours <= 24 && minutes < 60 && seconds < 60
    ? 1000 * (3600 * hours + 60 * minutes + seconds)
    : NaN;
}

function cached(convert: Conversion): Conversion {
  const known = new Map<number, number>();
  return (value) => known.get(value) ?? known.set(value, convert(value)).get(value)!;
}

/** The readings that these magnitudes allow: yyyymmdd and perhaps a time, yyyymm, yyyyww and yymmdd. */
function packedDates(min: number, max: number, name: string): Conversion[] {
  const within = (pairs: number): boolean => min > 1500 * 100 ** pairs && max < 2200 * 100 ** pairs;
  const day = cached((value) => dayOf(Math.floor(value / 1e4), pair(value, 1), value % 100));
  const clockPairs = [0, 1, 2, 3].filter((pairs) => within(2 + pairs));
  const week = (value: number): number =>
    DateTime.fromObject(
      { weekYear: Math.floor(value / 100), weekNumber: pair(value, 0) },
      { zone: 'utc' },
    ).toMillis();
  return [
    ...clockPairs.map(
      (pairs) => (value: number) =>
        day(Math.floor(value / 100 ** pairs)) + packedClock(value % 100 ** pairs, pairs),
    ),
    ...(within(1) ? [(value: number): number => day(100 * value + 1)] : []),
    ...(max < 1e6 && min > 100 && /date/i.test(name)
      ? [(value: number): number => day(value + (value < 61e4 ? 2e7 : 19e6))]
      : []),
    ...(within(1) && max - min > 53 ? [cached(week)] : []),
  ];
}

/** Seconds, milliseconds, microseconds or nanoseconds: whichever gives a date of our era. */
function unixTime({ name, values }: Column, min: number, max: number): Conversion | undefined {
  const hinted = STAMP_NAME.test(name);
  const plainly = /date|stamp/i.test(name);
  const [earliest, latest] = hinted ? [plainly ? -Infinity : 3e10, 5e12] : [9e11, 2.5e12];
  const size = Math.max(max, -min);
  const scale = [1000, 1, 1e-3, 1e-6].find(
    (unit) => min * unit > earliest && size * unit < latest && size * unit > 3e10,
  );
  return scale && (plainly || orderliness(values) > 0.9 || (hinted && onGrid(values)))
    ? (value) => value * scale
    : undefined;
}

/** Turns a column of Unix times, or of dates written like 20200131, into a time column. */
export function recogniseStamps(column: Column): void {
  const { name, values, named, place } = column;
  if (column.kind !== 'number' || !(STAMP_NAME.test(name) || (!named && place === 0))) return;
  const { min, max } = extentOf(values);
  const readsAll = (convert: Conversion): boolean =>
    values.every(
      (value) => Number.isNaN(value) || (Number.isInteger(value) && !Number.isNaN(convert(value))),
    );
  const convert = packedDates(min, max, name).find(readsAll) ?? unixTime(column, min, max);
  if (!convert) return;
  for (let row = 0; row < values.length; row++)
    if (values[row] === values[row]) values[row] = convert(values[row]);
  column.kind = 'time';
}

/** The latest year that two digits are taken for, as in Luxon. */
const LAST_SHORT_YEAR = 2060;

/** In rows that are in order, a date without its century or its year lies nearest to the date before it. */
export function restoreYears({ format, values }: Column): void {
  const digits = format.kind === 'date' ? yearDigits(format.pattern) : 4;
  if (digits === 4 || orderliness(values) < 0.9) return;
  const cycle = digits ? 100 : 1;
  const shifts = new Int16Array(values.length);
  const date = new Date(0);
  let previous = NaN;
  let shift = 0;
  let latest = -Infinity;
  let leaps = false;
  values.forEach((value, row) => {
    if (Number.isNaN(date.setTime(value))) return;
    shift -= cycle * Math.round((value - previous) / (cycle * 365.25 * DAY) || 0);
    [shifts[row], previous] = [shift, value];
    latest = Math.max(latest, date.getUTCFullYear() + shift);
    leaps ||= date.getUTCMonth() === 1 && date.getUTCDate() === 29;
  });
  const anchor = digits ? 100 * Math.floor((LAST_SHORT_YEAR - latest) / 100) : Number(!leaps);
  values.forEach((value, row) => {
    if (!Number.isNaN(date.setTime(value)))
      values[row] = date.setUTCFullYear(date.getUTCFullYear() + shifts[row] + anchor);
  });
}
