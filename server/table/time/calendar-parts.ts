// A time that is spread over several columns.
import { greatest, range } from 'd3-array';
import { directions, surveyOf } from '../../statistics/numerics/survey';
import { DAY, dayOf, fullYear, HOUR, MONTH_NAMES, YEARS } from '../cells/dates';
import { type Column, mappedColumn, sharedArray } from '../table';
import { countsOn, IN_ORDER, orderliness, shareInOrder, steadiness, straysAmong } from './course';
import { bareName, hintsAtPart, LAST_LEADING_PLACE, namesSlot, PART_NAMES } from './names';
import { packedClock } from './stamps';

type Part = keyof typeof PART_NAMES;

/** Times in milliseconds since 1970, and the columns that they were made of. */
export interface JoinedTime {
  columns: Column[];
  values: Float64Array;
}

const RANGES: Record<Part, [min: number, max: number]> = {
  year: [YEARS.min, YEARS.max],
  quarter: [1, 4],
  month: [1, 12],
  week: [0, 53],
  dayOfYear: [1, 367],
  day: [1, 31],
  hour: [0, 240_000],
  minute: [0, 59],
  second: [0, 60],
};
const FRACTIONAL: Part[] = ['dayOfYear', 'hour', 'second'];

/** The number in "March", "M03", "W03" or "Q3"; 0 if there is none. */
export const calendarNumber = (label: string): number =>
  MONTH_NAMES.findIndex((month) => label.length >= 3 && month.startsWith(label.toLowerCase())) + 1 ||
  Number(/^[MQW]0?(\d\d?)$/i.exec(label)?.[1] ?? 0);

function numbersOf({ kind, values, levels, named }: Column, part: Part): Float64Array | null {
  const numbers = levels?.map(calendarNumber);
  if (numbers?.every(Boolean)) return mappedColumn(values, (code) => numbers[code]);
  if (kind !== 'number') return null;
  const { min, max, whole } = surveyOf(values);
  if (!whole && !(named && FRACTIONAL.includes(part))) return null;
  if (part === 'year' && named && min >= 0 && max <= 99) return mappedColumn(values, fullYear);
  return min >= RANGES[part][0] && max <= RANGES[part][1] ? values : null;
}

/** The times of day in a column of clock times, of hours, or of numbers written like 930 or 93000. */
export function timesOfDay({ format, kind, values }: Column): Float64Array | null {
  if (format.kind === 'clock') return surveyOf(values).max > DAY ? null : values;
  if (kind !== 'number') return null;
  const { count, min, max } = surveyOf(values);
  if (min < 0) return null;
  const times = mappedColumn(values, (value) =>
    max <= 24 ? Math.round(value * 3600) * 1000 : packedClock(value, max <= 2400 ? 2 : 3),
  );
  return surveyOf(times).count === count ? times : null;
}

/** Hours, half hours, and quarters, sixths and twelfths of an hour. */
const SLOTS_A_DAY = [24, 48, 96, 144, 288];

/** The times of day in a column that numbers the day's slots. The autumn clock change adds an hour's worth. */
function slotTimes({ name, kind, values }: Column): Float64Array | null {
  if (kind !== 'number' || !namesSlot(name) || !countsOn(values)) return null;
  const { min, max } = surveyOf(values);
  const slots = SLOTS_A_DAY.find((count) => [count, (count * 25) / 24].includes(max - min + 1));
  return slots ? mappedColumn(values, (slot) => ((slot - min) * DAY) / slots) : null;
}

/** Finds the column that holds a part, given how many parts come before it. */
type Finder = (part: Part, taken: Column[]) => Column | undefined;

/** After a year, these count whichever part of it their range suggests. */
const PERIOD_NAME = /^(?:t|time|period|cycle)$/i;
const PERIODS: Part[] = ['quarter', 'month', 'week', 'dayOfYear'];
/** Under any name, a count that runs to the length of a year is its day. */
const countsDays = ({ kind, values }: Column): boolean =>
  kind === 'number' && [365, 366].includes(surveyOf(values).max) && steadiness(values) > IN_ORDER;

/** A short file may stay within one year or month. Hours that never pass noon are likelier a forecast's horizon. */
function isCount({ kind, values }: Column, part: Part): boolean {
  const stays = ['year', 'month'].includes(part) && values.every((value) => value === values[0]);
  if (part === 'hour' && surveyOf(values).max <= 12) return false;
  return kind === 'number' && (stays || countsOn(values));
}

function byName(columns: Column[]): Finder {
  // Beside "max", "min" is no minute.
  const extremes = columns.some(({ name }) => /^max$/i.test(name));
  const named = columns.filter((column) => column.named && !(extremes && /^min$/i.test(column.name)));
  return (part, taken) => {
    const free = named.filter((column) => !taken.includes(column));
    const afterYear = taken.length === 1 && PERIODS.includes(part);
    return (
      free.find(({ name }) => PART_NAMES[part].test(bareName(name))) ??
      free.find(({ name, format }) =>
        part === 'hour' ? format.kind === 'clock' : afterYear && PERIOD_NAME.test(name),
      ) ??
      (afterYear && part === 'dayOfYear' ? free.find(countsDays) : undefined) ??
      free.find(
        (column) =>
          (part === 'hour' && slotTimes(column)) || (hintsAtPart(column.name, part) && isCount(column, part)),
      )
    );
  };
}

/** Columns without names stand side by side, the largest unit first. */
const byPlace =
  (columns: Column[], first: number): Finder =>
  (_, taken) =>
    columns.find(({ named, place }) => !named && place === (taken.at(-1)?.place ?? first - 1) + 1);

function hasRepeats(times: Float64Array): boolean {
  const course = directions(times);
  return course.stays > straysAmong(times.length) || shareInOrder(course) < IN_ORDER;
}

/** In milliseconds. The hours come as times of day already. */
const CLOCK_UNITS = { hour: 1, minute: 60_000, second: 1000 };

function withAdded(times: Float64Array, amounts: Float64Array, unit: number): Float64Array {
  const sums = sharedArray(Float64Array, times.length);
  for (let row = 0; row < times.length; row++) sums[row] = times[row] + amounts[row] * unit;
  return sums;
}

function areMultiples(times: Float64Array, unit: number): boolean {
  for (let row = 0; row < times.length; row++)
    if (times[row] > unit * Math.floor(times[row] / unit)) return false;
  return true;
}

/** Adds hours, minutes and seconds to dates, as far as there are columns for them. */
function withClock(date: JoinedTime, find: Finder): JoinedTime {
  let joined = date;
  for (const part of ['hour', 'minute', 'second'] as const) {
    const column = find(part, joined.columns);
    if (!column) break;
    const clock = part === 'hour' ? (slotTimes(column) ?? timesOfDay(column)) : numbersOf(column, part);
    // A time of day beside dates that never repeat, such as sunrise, is a measurement.
    if (!clock || (!hasRepeats(joined.values) && (!column.named || part !== 'minute'))) break;
    const values = withAdded(joined.values, clock, CLOCK_UNITS[part]);
    if (
      !column.named &&
      column.kind === 'number' &&
      orderliness(values) < IN_ORDER &&
      directions(values).stays < values.length - 1
    )
      break;
    joined = { columns: [...joined.columns, column], values };
    if (part === 'hour' && !areMultiples(clock, HOUR)) break;
  }
  return joined;
}

/** A column of dates, with any further columns that give the time of day. */
export function dateWithClock(date: Column, columns: Column[]): JoinedTime {
  const alone = { columns: [date], values: date.values };
  if (!areMultiples(date.values, DAY)) return alone;
  const clock = columns.find((column) => column.format.kind === 'clock' && timesOfDay(column));
  const find = date.named ? byName(columns) : byPlace(columns, date.place);
  return withClock(alone, (part, taken) => (part === 'hour' && clock) || find(part, taken));
}

/** Week 1 is the one with 4 January. ISO starts it on Monday, and epidemiologists on Sunday. */
const weekStarting = (weekday: number) => (year: number, week: number) => {
  const fourth = dayOf(year, 1, 4);
  return fourth - ((new Date(fourth).getUTCDay() - weekday + 7) % 7) * DAY + (week - 1) * 7 * DAY;
};
const nthDay = (year: number, day: number): number =>
  dayOf(year, 1, 1) + Math.round((day - 1) * 86_400) * 1000;
/** Dates without a year are put in a leap year only if they need one. */
const SOME_YEAR = { common: 2001, leap: 2000 };

/** Each way to write a date in parts. Of those that fit equally well, the first is taken. */
const DATE_FORMS: { parts: Part[]; date(...parts: number[]): number }[] = [
  {
    parts: ['year', 'dayOfYear', 'month', 'day'],
    date: (year, nth, month, day) =>
      nthDay(year, nth) === dayOf(year, month, day) ? nthDay(year, nth) : NaN,
  },
  { parts: ['year', 'month', 'day'], date: dayOf },
  { parts: ['year', 'month'], date: (year, month) => dayOf(year, month, 1) },
  { parts: ['year', 'quarter'], date: (year, quarter) => dayOf(year, 3 * quarter - 2, 1) },
  { parts: ['year', 'dayOfYear'], date: nthDay },
  { parts: ['year', 'week'], date: weekStarting(1) },
  { parts: ['year', 'week'], date: weekStarting(0) },
  { parts: ['year', 'week'], date: (year, week) => nthDay(year, 7 * week - 6) },
  { parts: ['month', 'day'], date: (month, day) => dayOf(SOME_YEAR.common, month, day) },
  { parts: ['month', 'day'], date: (month, day) => dayOf(SOME_YEAR.leap, month, day) },
  { parts: ['dayOfYear'], date: (day) => nthDay(SOME_YEAR.common, day) },
];

/** Some archives give every month 31 days, which makes this share of the dates impossible at most. */
const IMPOSSIBLE_DAYS = 0.03;
/** Measurements that happen to fit the ranges of a date's parts would step evenly far less often. */
const MOSTLY_STEADY = 0.5;

/** Also counts the days whose parts are all there but make no date. */
function datesFrom(
  parts: Float64Array[],
  date: (...parts: number[]) => number,
): { values: Float64Array; impossible: number } {
  const values = sharedArray(Float64Array, parts[0].length);
  let impossible = 0;
  for (let row = 0; row < values.length; row++) {
    let repeated = row > 0;
    for (let k = 0; k < parts.length && repeated; k++) repeated = parts[k][row] === parts[k][row - 1];
    if (repeated) values[row] = values[row - 1];
    else {
      const given = partsAt(parts, row);
      values[row] = date(...given);
      if (Number.isNaN(values[row]) && !given.some(Number.isNaN)) impossible++;
    }
  }
  return { values, impossible };
}

const partsAt = (parts: Float64Array[], row: number): number[] => parts.map((part) => part[row]);

function joinedBy({ parts, date }: (typeof DATE_FORMS)[number], find: Finder): JoinedTime | null {
  const columns: Column[] = [];
  const numbers: Float64Array[] = [];
  for (const part of parts) {
    const column = find(part, columns);
    const values = column && numbersOf(column, part);
    if (!values) return null;
    columns.push(column);
    numbers.push(values);
  }
  const { values, impossible } = datesFrom(numbers, date);
  if (impossible > (parts[0] === 'year' && columns[0].named ? IMPOSSIBLE_DAYS * values.length : 0))
    return null;
  const timed = parts.includes('day') || parts.includes('dayOfYear');
  const joined = timed ? withClock({ columns, values }, find) : { columns, values };
  const sure = parts[0] === 'year' && columns[0].named;
  if (sure) return joined;
  // Without names or without a year, only times that run on steadily are believed.
  const { rises, falls } = directions(joined.values);
  const runsOn = parts[0] === 'year' ? orderliness(joined.values) >= IN_ORDER : Math.min(rises, falls) === 0;
  return joined.columns.length > 1 && runsOn && steadiness(joined.values) > MOSTLY_STEADY ? joined : null;
}

/** The reading of the columns whose times repeat least and step most evenly. */
export function calendarParts(columns: Column[]): JoinedTime | null {
  const named = byName(columns);
  const yearless = !named('year', []);
  const readings = DATE_FORMS.flatMap((form) => {
    const dated = form.parts[0] === 'year';
    const placed = dated ? range(LAST_LEADING_PLACE + 1).map((place) => byPlace(columns, place)) : [];
    return [...(dated || yearless ? [named] : []), ...placed].flatMap((find) => joinedBy(form, find) ?? []);
  });
  const merit = ({ values }: JoinedTime): number => {
    const { rises, falls } = directions(values);
    return (rises + falls) / values.length + steadiness(values);
  };
  // Rows sorted by date, series by series, make every reading repeat; the finest repeats least.
  return readings.length > 1 ? greatest(readings, merit)! : (readings[0] ?? null);
}
