import { UserError } from '../../contract/user-error';
import { type Directions, directions } from '../../statistics/numerics/survey';
import { DAY, HOUR, MILLISECONDS, YEARS } from '../cells/dates';
import { columnNamed } from '../series-of';
import { type Column, mappedColumn } from '../table';
import { calendarParts } from './calendar-parts';
import { IN_ORDER, liesWithin, onGrid, shareInOrder, steadiness } from './course';
import {
  COUNT_NAME,
  CYCLIC_NAME,
  LAST_LEADING_PLACE,
  namesCalendarPart,
  PART_NAMES,
  TIME_OF_DAY_NAME,
} from './names';
import { timesOfDay } from './part-columns';
import { dateWithClock, type JoinedTime } from './time-of-day';

/** What orders the rows. The first of its columns is the main one. */
export interface Axis extends JoinedTime {
  /** Dates and durations are in milliseconds; a count has no unit. */
  kind: 'date' | 'duration' | 'count';
  directions: Directions;
}

export const axisFrom = (time: JoinedTime, kind: Axis['kind']): Axis => ({
  ...time,
  kind,
  directions: directions(time.values),
});

/** The units that `COUNT_NAME` finds and that make a duration, by their first letter or two. */
const UNITS: Record<string, number> = {
  ms: MILLISECONDS.millisecond,
  s: MILLISECONDS.second,
  se: MILLISECONDS.second,
  mi: MILLISECONDS.minute,
  h: HOUR,
};

function clockAxis(column: Column, times = column.values): Axis {
  let days = 0;
  let previous = NaN;
  const values = mappedColumn(times, (clock) => {
    if (Math.abs(clock - previous) > DAY / 2) days += Math.sign(previous - clock);
    if (!Number.isNaN(clock)) previous = clock;
    return clock + days * DAY;
  });
  return axisFrom({ columns: [column], values }, 'duration');
}

/** In fewer rows than this, numbers may avoid 60 to 99 by chance. */
const FEWEST_PACKED_TIMES = 31;

/** Numbers that skip from 59 to 100, and never fall in between, are a clock. */
function packedTimes(column: Column): Float64Array | null {
  const { name, values } = column;
  if (!TIME_OF_DAY_NAME.test(name) || values.length < FEWEST_PACKED_TIMES) return null;
  const even = values.every((value, row) => row < 2 || value - values[row - 1] === values[1] - values[0]);
  return !even && values.some((value) => value > 100 && value % 100) ? timesOfDay(column) : null;
}

/** `counted` is the column as a plain count, if that has been made already. */
function numericAxis(column: Column, counted?: Axis): Axis {
  const { name, values } = column;
  const converted = (kind: Axis['kind'], convert: (value: number) => number): Axis =>
    axisFrom({ columns: [column], values: mappedColumn(values, convert) }, kind);
  const unit = UNITS[COUNT_NAME.exec(name)?.[1]?.slice(0, 2).toLowerCase() ?? ''];
  if (unit) return converted('duration', (value) => value * unit);
  const packed = packedTimes(column);
  if (packed) return clockAxis(column, packed);
  const years = (PART_NAMES.year.test(name) || /^(?:time|date)$/i.test(name)) && liesWithin(values, YEARS);
  if (years)
    return converted('date', (year) => (year % 1 ? (year - 1970) * MILLISECONDS.year : Date.UTC(year, 0)));
  return counted ?? axisFrom({ columns: [column], values }, 'count');
}

function axisOf(column: Column, columns: Column[]): Axis {
  if (column.kind === 'number') return numericAxis(column);
  if (column.kind !== 'time')
    throw new UserError(
      `"${column.name}" holds neither numbers nor times in a known format, so it cannot be the time column.`,
      { options: ['time', 'timeFormat'] },
    );
  return column.format.kind === 'clock'
    ? clockAxis(column)
    : axisFrom(dateWithClock(column, columns), 'date');
}

/** Going back at each noon and midnight still leaves more than this share of steps forward. */
const TWELVE_HOUR_ORDER = 0.6;

/** A 12-hour clock without AM and PM: no hour is 0 or over 12, and the time goes back within a day. */
export function lacksHalfOfDay({ values, kind, directions }: Axis): boolean {
  if (kind !== 'date' || directions.falls === 0 || shareInOrder(directions) <= TWELVE_HOUR_ORDER)
    return false;
  const hourOf = (time: number): number => (time - DAY * Math.floor(time / DAY)) / HOUR;
  const goesBackAtOne = (time: number, row: number): boolean =>
    hourOf(values[row - 1]) >= 12 &&
    hourOf(time) < 2 &&
    values[row - 1] > time &&
    values[row - 1] - time < DAY;
  return values.every((time) => !(hourOf(time) < 1 || hourOf(time) >= 13)) && values.some(goesBackAtOne);
}

/** It moves, and at least half of the rows have a time. */
function isMostlyThere({ directions: { rises, falls, stays }, values }: Axis): boolean {
  return rises + falls > 0 && rises + falls + stays + 1 >= values.length / 2;
}

/** Random times go one way in half the steps, and short series that are stacked in at least two thirds. */
const PARTLY_IN_ORDER = { dates: 0.65, counts: 0.8 };

function counterAxis(columns: Column[]): Axis | undefined {
  const counters = columns
    .filter(({ kind, name }) => kind === 'number' && (COUNT_NAME.test(name) || CYCLIC_NAME.test(name)))
    .map((column) => axisFrom({ columns: [column], values: column.values }, 'count'))
    .filter(isMostlyThere)
    .filter(({ columns: [{ name }], values, directions }) =>
      CYCLIC_NAME.test(name)
        ? directions.rises === values.length - 1
        : shareInOrder(directions) >= PARTLY_IN_ORDER.counts || onGrid(values),
    );
  const finest = counters.find(({ directions, values }) => directions.stays < (1 - IN_ORDER) * values.length);
  const chosen = finest ?? counters.at(0);
  return chosen && numericAxis(chosen.columns[0], chosen);
}

/** The rows of a day or a year at common steps. A count of this length, or a short one, is a part of the calendar. */
const CALENDAR_LENGTHS = [96, 144, 168, 288, 360, 365, 366, 720, 1440, 8760, 8784];
const LONGEST_CALENDAR_COUNT = 62;

/** A leading column of any name that counts the rows and starts again, as in CODA files. */
function restartingCounter(column: Column): Axis | undefined {
  const { name, kind, place, values } = column;
  if (place < 0 || place > LAST_LEADING_PLACE || kind !== 'number' || namesCalendarPart(name))
    return undefined;
  if (steadiness(values) < IN_ORDER) return undefined;
  const length = values.indexOf(values[0], 1);
  if (length <= LONGEST_CALENDAR_COUNT || CALENDAR_LENGTHS.includes(length)) return undefined;
  const axis = axisFrom({ columns: [column], values }, 'count');
  const fromStart = values.every((value, row) => !(value <= values[row - 1]) || value === values[0]);
  return fromStart ? axis : undefined;
}

/** The axis, and any column of dates that is too disorderly to be taken for it unasked. */
export function findAxis(columns: Column[], time: string | undefined): { axis?: Axis; offered?: Column } {
  if (time === 'none') return {};
  const parts = (): Axis | undefined => {
    const joined = calendarParts(columns);
    return joined ? axisFrom(joined, 'date') : undefined;
  };
  if (time !== undefined) {
    const chosen = columnNamed({ columns }, time);
    const joined = chosen.kind === 'time' ? undefined : parts();
    return { axis: joined?.columns[0] === chosen ? joined : axisOf(chosen, columns) };
  }
  const dated = columns
    .filter((column) => column.kind === 'time' && column.format.kind !== 'clock')
    .map((column) => axisOf(column, columns))
    .filter(isMostlyThere);
  const inOrder = ({ directions }: Axis): boolean => shareInOrder(directions) > IN_ORDER;
  const clocks = (): Axis[] =>
    columns.filter(({ format }) => format.kind === 'clock').map((column) => clockAxis(column));
  const axis =
    dated.find(inOrder) ??
    parts() ??
    dated.find(
      ({ directions, values }) => shareInOrder(directions) > PARTLY_IN_ORDER.dates || onGrid(values, true),
    ) ??
    counterAxis(columns) ??
    clocks().find(inOrder) ??
    columns.map(restartingCounter).find(Boolean);
  return axis ? { axis } : { offered: dated.at(0)?.columns[0] };
}
