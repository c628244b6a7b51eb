// A date that is spread over several columns.
import { greatest, range } from 'd3-array';
import { directions, extentOf } from '../../statistics/numerics/survey';
import { DAY, dayOf, SOME_YEAR } from '../cells/dates';
import { type Column, sharedArray } from '../table';
import { IN_ORDER, orderliness, steadiness } from './course';
import { LAST_LEADING_PLACE } from './names';
import { byName, byPlace, type Finder, numbersOf, type Part } from './part-columns';
import { type JoinedTime, withClock } from './time-of-day';

/** Week 1 is the one with 4 January. ISO starts it on Monday, and epidemiologists on Sunday. */
const weekStarting = (weekday: number) => (year: number, week: number) => {
  const fourth = dayOf(year, 1, 4);
  return fourth - ((new Date(fourth).getUTCDay() - weekday + 7) % 7) * DAY + (week - 1) * 7 * DAY;
};
const nthDay = (year: number, day: number): number =>
  dayOf(year, 1, 1) + Math.round((day - 1) * 86_400) * 1000;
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

const SHORTEST_MONTH = 28;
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
    // Without names, small numbers pass for years only before months and days.
    const values = column && numbersOf(column, part, column.named || parts.includes('day'));
    if (!values) return null;
    columns.push(column);
    numbers.push(values);
  }
  const guessedYears = parts[0] === 'year' && !columns[0].named && numbers[0] !== columns[0].values;
  if (guessedYears && extentOf(numbers.at(-1)!).max < SHORTEST_MONTH) return null;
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
