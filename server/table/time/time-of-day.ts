// Dates whose time of day stands in further columns.
import { directions } from '../../statistics/numerics/survey';
import { DAY, HOUR, MILLISECONDS } from '../cells/dates';
import { type Column, sharedArray } from '../table';
import { IN_ORDER, orderliness, shareInOrder, straysAmong } from './course';
import { byName, byPlace, type Finder, numbersOf, slotTimes, timesOfDay } from './part-columns';

/** Times in milliseconds since 1970, and the columns that they were made of. */
export interface JoinedTime {
  columns: Column[];
  values: Float64Array;
}

function hasRepeats(times: Float64Array): boolean {
  const course = directions(times);
  return course.stays > straysAmong(times.length) || shareInOrder(course) < IN_ORDER;
}

/** In milliseconds. The hours come as times of day already. */
const CLOCK_UNITS = { hour: 1, minute: MILLISECONDS.minute, second: MILLISECONDS.second };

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
export function withClock(date: JoinedTime, find: Finder): JoinedTime {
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
