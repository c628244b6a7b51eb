import { summarise } from '../../numerics/summary';
import type { ReadingOptions } from '../../options/reading';
import { UserError } from '../../user-error';
import { DAY, dayOf } from '../cells/dates';
import { columnNamed } from '../series-of';
import { type Column, sharedArray } from '../table';
import { calendarParts } from './calendar-parts';

/** What orders the rows. */
export interface Axis {
  /** The columns that it is made of, the main one first. */
  columns: Column[];
  values: Float64Array;
  /** Dates and durations are in milliseconds; a count has no unit. */
  kind: 'date' | 'duration' | 'count';
}

const YEAR = 365.2425 * DAY;
const STAMP_NAME = /date|time|stamp|epoch|unix|^(?:t|ts|dt|index|day|created|updated)$|_at$/i;
const COUNT_NAME =
  /^\.?(?:(?:global|current|time|elapsed|sim)[_ ]?)?(?:t|time|timestamp|date|year|steps?|iter|iteration|draw|frame|tick|epoch|sample|period)(?:[_ ]*[[(]?(ms|s|secs?|seconds|min|h)[\])]?)?$/i;
/** These start again each week or month, so they order the rows only if they always rise. */
const CYCLIC_NAME = /^(?:day|week|month|hour|minute|seconds?)$/i;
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

export function directions(values: Float64Array): { rises: number; falls: number; stays: number } {
  let [rises, falls, stays, previous] = [0, 0, 0, NaN];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (value > previous) rises++;
    else if (value < previous) falls++;
    else if (value === previous) stays++;
    if (value === value) previous = value;
  }
  return { rises, falls, stays };
}

/** The share of rows that go the way most do. */
function orderliness(values: Float64Array): number {
  const { rises, falls } = directions(values);
  return Math.max(rises, falls) / (rises + falls) || 0;
}

/** Shuffled times still lie on a grid, each about as often as the others. A measured duration does not. */
function onGrid(values: Float64Array): boolean {
  const sorted = values.slice().sort();
  const steps = sorted
    .subarray(1)
    .map((value, i) => value - sorted[i])
    .filter((step) => step > 0);
  const smallest = steps.reduce((least, step) => Math.min(least, step), Infinity);
  const copies = Math.round(values.length / (steps.length + 1));
  const even = sorted.every((value, i) => i <= copies || value !== sorted[i - copies - 1]);
  return (
    steps.length > 10 && even && steps.filter((step) => step < 1.01 * smallest).length > 0.8 * steps.length
  );
}

/** Turns a column of Unix times, or of dates written 20200131, into a time column. */
export function recogniseStamps(column: Column): void {
  const { name, values, named, place } = column;
  const hinted = STAMP_NAME.test(name);
  if (column.kind !== 'number' || !(hinted || (!named && place === 0))) return;
  const { min, max } = summarise(values);
  const plainly = /date|stamp/i.test(name);
  let convert: ((value: number) => number) | undefined;
  if (min > 15_000_000 && max < 22_000_000) {
    const days = new Map<number, number>();
    const dayAt = (value: number): number =>
      days.get(value) ??
      days.set(value, dayOf(Math.floor(value / 1e4), Math.floor(value / 100) % 100, value % 100)).get(value)!;
    if (values.every((value) => Number.isNaN(value) || !Number.isNaN(dayAt(value)))) convert = dayAt;
  } else if (plainly || orderliness(values) > 0.9 || (hinted && onGrid(values))) {
    // Seconds, milliseconds, microseconds or nanoseconds: whichever gives a date of our era.
    const [earliest, latest] = hinted ? [plainly ? -Infinity : 3e10, 5e12] : [9e11, 2.5e12];
    const scale = [1000, 1, 1e-3, 1e-6].find(
      (unit) =>
        min * unit > earliest && Math.max(max, -min) * unit < latest && Math.max(max, -min) * unit > 3e10,
    );
    if (scale) convert = (value) => value * scale;
  }
  if (!convert) return;
  for (let row = 0; row < values.length; row++) values[row] = convert(values[row]);
  column.kind = 'time';
}

function datedAxis(date: Column, columns: Column[]): Axis {
  const wholeDays = date.values.every((value) => !(value % DAY));
  const clock =
    wholeDays &&
    columns.find(({ format, values }) => format.kind === 'clock' && !values.some((value) => value > DAY));
  const hour =
    wholeDays &&
    columns.find(({ name, kind }) => kind === 'number' && /^(?:hour|hr|hh|he|hour.?ending)$/i.test(name));
  // A time of day beside dates that never repeat, such as sunrise, is a measurement.
  const extra =
    directions(date.values).stays > 0 || orderliness(date.values) < 0.9 ? clock || hour : undefined;
  if (!extra) return { columns: [date], values: date.values, kind: 'date' };
  const unit = extra === clock ? 1 : UNITS.h;
  return {
    columns: [date, extra],
    values: mapped(date.values, (day, row) => day + unit * extra.values[row]),
    kind: 'date',
  };
}

function clockAxis(column: Column): Axis {
  let [days, previous] = [0, NaN];
  const values = mapped(column.values, (clock) => {
    if (Math.abs(clock - previous) > DAY / 2) days += Math.sign(previous - clock);
    if (!Number.isNaN(clock)) previous = clock;
    return clock + days * DAY;
  });
  return { columns: [column], values, kind: 'duration' };
}

function numericAxis(column: Column): Axis {
  const { name, values } = column;
  const unit = UNITS[COUNT_NAME.exec(name)?.[1]?.toLowerCase() ?? ''];
  if (unit) return { columns: [column], values: mapped(values, (value) => value * unit), kind: 'duration' };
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

export function findAxis(columns: Column[], { time }: ReadingOptions): Axis | null {
  if (time === 'none') return null;
  const parts = columns.length > 1 ? calendarParts(columns) : null;
  if (time !== undefined) {
    const chosen = columnNamed({ columns }, time);
    return parts?.columns[0] === chosen ? parts : axisOf(chosen, columns);
  }
  if (columns.length === 1) return null;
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
    .map(clockAxis)
    .find(({ values }) => orderliness(values) > 0.9);
  return dated[0] ?? (finest ? numericAxis(finest) : (clock ?? null));
}
