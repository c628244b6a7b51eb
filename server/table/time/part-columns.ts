// Which column holds which part of a date, and its numbers.
import { extentOf } from '../../statistics/numerics/survey';
import { DAY, fullYear, YEARS } from '../cells/dates';
import { calendarNumber } from '../cells/months';
import { type Column, mappedColumn } from '../table';
import { countsOn, IN_ORDER, steadiness } from './course';
import { bareName, hintsAtPart, namesSlot, PART_NAMES } from './names';
import { packedClock } from './stamps';

export type Part = keyof typeof PART_NAMES;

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

/** `shortYears` allows years of two digits. */
export function numbersOf(
  { kind, values, levels, named }: Column,
  part: Part,
  shortYears = named,
): Float64Array | null {
  const numbers = levels?.map(calendarNumber);
  // A level whose rows were all set aside no longer counts.
  if (numbers?.every((number, code) => number || !values.includes(code)))
    return mappedColumn(values, (code) => numbers[code]);
  if (kind !== 'number') return null;
  const { min, max, whole } = extentOf(values);
  if (!whole && !(named && FRACTIONAL.includes(part))) return null;
  if (part === 'year' && shortYears && min >= 0 && max <= 99) return mappedColumn(values, fullYear);
  return min >= RANGES[part][0] && max <= RANGES[part][1] ? values : null;
}

/** The times of day in a column of clock times, of hours, or of numbers written like 930 or 93000. */
export function timesOfDay({ format, kind, values }: Column): Float64Array | null {
  if (format.kind === 'clock') return extentOf(values).max > DAY ? null : values;
  if (kind !== 'number') return null;
  const { count, min, max } = extentOf(values);
  if (min < 0) return null;
  const times = mappedColumn(values, (value) =>
    max <= 24 ? Math.round(value * 3600) * 1000 : packedClock(value, max <= 2400 ? 2 : 3),
  );
  return extentOf(times).count === count ? times : null;
}

/** Hours, half hours, and quarters, sixths and twelfths of an hour. */
const SLOTS_A_DAY = [24, 48, 96, 144, 288];

/** The times of day in a column that numbers the day's slots. The autumn clock change adds an hour's worth. */
export function slotTimes({ name, kind, values }: Column): Float64Array | null {
  if (kind !== 'number' || !namesSlot(name) || !countsOn(values)) return null;
  const { min, max } = extentOf(values);
  const slots = SLOTS_A_DAY.find((count) => [count, (count * 25) / 24].includes(max - min + 1));
  return slots ? mappedColumn(values, (slot) => ((slot - min) * DAY) / slots) : null;
}

/** Finds the column that holds a part, given how many parts come before it. */
export type Finder = (part: Part, taken: Column[]) => Column | undefined;

/** After a year, these count whichever part of it their range suggests. */
const PERIOD_NAME = /^(?:t|time|period|cycle)$/i;
const PERIODS: Part[] = ['quarter', 'month', 'week', 'dayOfYear'];
/** Under any name, a count that runs to the length of a year is its day. */
const countsDays = ({ kind, values }: Column): boolean =>
  kind === 'number' && [365, 366].includes(extentOf(values).max) && steadiness(values) > IN_ORDER;

/** A short file may stay within one year or month. Hours that never pass noon are likelier a forecast's horizon. */
function isCount({ kind, values }: Column, part: Part): boolean {
  const stays = ['year', 'month'].includes(part) && values.every((value) => value === values[0]);
  if (part === 'hour' && extentOf(values).max <= 12) return false;
  return kind === 'number' && (stays || countsOn(values));
}

export function byName(columns: Column[]): Finder {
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
export const byPlace =
  (columns: Column[], first: number): Finder =>
  (_, taken) =>
    columns.find(({ named, place }) => !named && place === (taken.at(-1)?.place ?? first - 1) + 1);
