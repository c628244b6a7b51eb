import { directions } from '../../statistics/numerics/directions';
import { extentOf } from '../../statistics/numerics/summary';
import { UserError } from '../../contract/user-error';
import { DAY } from '../cells/dates';
import { columnNamed } from '../series-of';
import { type Column, sharedArray } from '../table';
import { calendarParts } from './calendar-parts';
import { onGrid, orderliness } from './course';
import { COUNT_NAME, CYCLIC_NAME, TIME_OF_DAY_NAME } from './names';
import { packedClock } from './stamps';

/** What orders the rows. */
export interface Axis {
  /** The columns that it is made of, the main one first. */
  columns: Column[];
  values: Float64Array;
  /** Dates and durations are in milliseconds; a count has no unit. */
  kind: 'date' | 'duration' | 'count';
}

const YEAR = 365.2425 * DAY;

const UNITS: Record<string, number> = {
  ms: 1,
  s: 1000,
  sec: 1000,
  secs: 1000,
  seconds: 1000,
  min: 60_000,
  h: 3_600_000,
};

function mapped(values: Float64Array, change: (value: number, row: number) => number): Float64Array {
  const result = sharedArray(Float64Array, values.length);
  for (let row = 0; row < values.length; row++) result[row] = change(values[row], row);
  return result;
}

/** The times of day in a column of clock times, or of numbers written like 9, 930 or 93000. */
function timesOfDay({ format, kind, name, values }: Column): Float64Array | null {
  if (format.kind === 'clock') return values.some((value) => value > DAY) ? null : values;
  if (kind !== 'number' || !TIME_OF_DAY_NAME.test(name)) return null;
  const { max } = extentOf(values);
  const times = mapped(values, (value) =>
    max <= 24 ? value * UNITS.h : packedClock(value, max <= 2400 ? 2 : 3),
  );
  return times.every((time, row) => time === time || Number.isNaN(values[row])) ? times : null;
}

function datedAxis(date: Column, columns: Column[]): Axis {
  const alone: Axis = { columns: [date], values: date.values, kind: 'date' };
  // A time of day beside dates that never repeat, such as sunrise, is a measurement.
  if (
    date.values.some((value) => value % DAY) ||
    (directions(date.values).stays === 0 && orderliness(date.values) >= 0.9)
  )
    return alone;
  for (const column of columns) {
    const times = timesOfDay(column);
    if (times)
      return {
        columns: [date, column],
        values: mapped(date.values, (day, row) => day + times[row]),
        kind: 'date',
      };
  }
  return alone;
}

function clockAxis(column: Column, times = column.values): Axis {
  let days = 0;
  let previous = NaN;
  const values = mapped(times, (clock) => {
    if (Math.abs(clock - previous) > DAY / 2) days += Math.sign(previous - clock);
    if (!Number.isNaN(clock)) previous = clock;
    return clock + days * DAY;
  });
  return { columns: [column], values, kind: 'duration' };
}

const evenlySpaced = (values: Float64Array): boolean =>
  values.every((value, row) => row < 2 || value - values[row - 1] === values[1] - values[0]);

function numericAxis(column: Column): Axis {
  const { name, values } = column;
  const unit = UNITS[COUNT_NAME.exec(name)?.[1]?.toLowerCase() ?? ''];
  if (unit) return { columns: [column], values: mapped(values, (value) => value * unit), kind: 'duration' };
  // Numbers that skip from 59 to 100, and never fall in between, are a clock.
  const packed = values.length > 30 && timesOfDay(column);
  if (packed && values.some((value) => value > 100 && value % 100) && !evenlySpaced(values))
    return clockAxis(column, packed);
  // A spreadsheet's date that has lost its format counts days from 30 December 1899.
  const serial = /^date$/i.test(name) && values.every((value) => !(value < 10_000 || value > 60_000));
  if (serial)
    return {
      columns: [column],
      values: mapped(values, (days) => 1000 * Math.round((days - 25_569) * 86_400)),
      kind: 'date',
    };
  const years =
    /^(?:year|time|date)$/i.test(name) && values.every((value) => !(value < 1500 || value > 2200));
  if (!years) return { columns: [column], values, kind: 'count' };
  return {
    columns: [column],
    values: mapped(values, (year) => (year % 1 ? (year - 1970) * YEAR : Date.UTC(year, 0))),
    kind: 'date',
  };
}

function axisOf(column: Column, columns: Column[]): Axis {
  if (column.kind === 'number') return numericAxis(column);
  if (column.kind !== 'time')
    throw new UserError(`"${column.name}" holds neither times nor numbers, so it cannot be the time column.`);
  return column.format.kind === 'clock' ? clockAxis(column) : datedAxis(column, columns);
}

/** A 12-hour clock without AM and PM: no hour is 0 or over 12, and the time goes back within a day. */
export function lacksHalfOfDay({ values, kind }: Axis): boolean {
  if (kind !== 'date') return false;
  const hourOf = (time: number): number => (time - DAY * Math.floor(time / DAY)) / UNITS.h;
  return (
    values.every((time) => !(hourOf(time) < 1 || hourOf(time) >= 13)) &&
    orderliness(values) > 0.6 &&
    values.some(
      (time, row) =>
        hourOf(values[row - 1]) >= 12 &&
        hourOf(time) < 2 &&
        values[row - 1] - time > 0 &&
        values[row - 1] - time < DAY,
    )
  );
}

export function findAxis(columns: Column[], time: string | undefined): Axis | null {
  if (time === 'none') return null;
  const parts = columns.length > 1 ? calendarParts(columns) : null;
  if (time !== undefined) {
    const chosen = columnNamed({ columns }, time);
    return parts?.columns[0] === chosen ? parts : axisOf(chosen, columns);
  }
  const mostlyThere = ({ values }: Column): boolean => {
    const { rises, falls, stays } = directions(values);
    return rises + falls > 0 && rises + falls + stays + 1 >= values.length / 2;
  };
  const dated = columns
    .filter((column) => column.kind === 'time' && column.format.kind !== 'clock')
    .map((column) => datedAxis(column, columns))
    .filter((axis) => mostlyThere({ ...axis.columns[0], values: axis.values }));
  const inOrder = dated.find(({ values }) => orderliness(values) > 0.9);
  if (inOrder ?? parts) return inOrder ?? parts;

  const counters = columns.filter((column) => {
    const { kind, name, values } = column;
    if (kind !== 'number' || !(COUNT_NAME.test(name) || CYCLIC_NAME.test(name)) || !mostlyThere(column))
      return false;
    return CYCLIC_NAME.test(name)
      ? directions(values).rises === values.length - 1
      : orderliness(values) >= 0.8 || onGrid(values);
  });
  const finest = counters.find(({ values }) => directions(values).stays < values.length / 10) ?? counters[0];
  const clock = columns
    .filter(({ format }) => format.kind === 'clock')
    .map((column) => clockAxis(column))
    .find(({ values }) => orderliness(values) > 0.9);
  return dated[0] ?? (finest ? numericAxis(finest) : (clock ?? null));
}
