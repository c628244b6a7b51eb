// Times that are written as plain numbers.
import { DAY, dayOf, fullYear, HOUR, weekOf, YEARS } from '../cells/dates';
import type { Column } from '../table';
import { IN_ORDER, onGrid, orderliness, straysAmong, usualExtent } from './course';
import { LAST_LEADING_PLACE, mayNameDate, namesDate, STAMP_NAME } from './names';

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

/** Each day or week is converted once, however many rows share it. */
function cached(convert: Conversion): Conversion {
  const known = new Map<number, number>();
  return (value) => {
    if (!known.has(value)) known.set(value, convert(value));
    return known.get(value)!;
  };
}

/** Digits that spell out a date; Unix time in a unit of so many milliseconds; or days, of which 1970 began on `epoch`. */
export type StampFormat =
  | { kind: 'yyyymmdd'; clockPairs: number }
  | { kind: 'yyyymm' | 'yymmdd' | 'yyyyww' | 'yyyyddd' }
  | { kind: 'unix'; unit: number }
  | { kind: 'days'; epoch: number };

function conversionOf(format: StampFormat): Conversion {
  const day = cached((value) => dayOf(Math.floor(value / 1e4), pair(value, 1), value % 100));
  switch (format.kind) {
    case 'unix':
      return (value) => value * format.unit;
    case 'yyyymmdd': {
      const clock = 100 ** format.clockPairs;
      return (value) => day(Math.floor(value / clock)) + packedClock(value % clock, format.clockPairs);
    }
    case 'yyyymm':
      return (value) => day(100 * value + 1);
    case 'yymmdd':
      return (value) => day(1e4 * fullYear(pair(value, 2)) + (value % 1e4));
    case 'yyyyddd':
      return cached((value) =>
        value % 1000 > 366 ? NaN : dayOf(Math.floor(value / 1000), 1, 1) + ((value % 1000) - 1) * DAY,
      );
    case 'days':
      return (value) => 1000 * Math.round((value - format.epoch) * 86_400);
    case 'yyyyww':
      return cached((value) => weekOf(Math.floor(value / 100), pair(value, 0)));
  }
}

const WEEKS_IN_A_LONG_YEAR = 53;

/** The ways of spelling out a date that these magnitudes allow. */
function packedFormats({ name, named, values }: Column, min: number, max: number): StampFormat[] {
  const within = (pairs: number): boolean => min > YEARS.min * 100 ** pairs && max < YEARS.max * 100 ** pairs;
  const formats: StampFormat[] = [0, 1, 2, 3]
    .filter((clockPairs) => within(2 + clockPairs))
    .map((clockPairs) => ({ kind: 'yyyymmdd', clockPairs }));
  if (within(1)) formats.push({ kind: 'yyyymm' });
  // Without a name, they must be in order, span a month, and have more digits than the year 2000 leaves.
  const unnamedDates = (): boolean =>
    !named && max > 1e4 && max - min >= 100 && orderliness(values) > IN_ORDER;
  if (max < 1e6 && min > 100 && (/date/i.test(name) || unnamedDates())) formats.push({ kind: 'yymmdd' });
  if (within(1) && max - min > WEEKS_IN_A_LONG_YEAR) formats.push({ kind: 'yyyyww' });
  if (min > 1000 * YEARS.min && max < 1000 * YEARS.max) formats.push({ kind: 'yyyyddd' });
  return formats;
}

/** Seconds, milliseconds, microseconds and nanoseconds, in milliseconds. */
const UNIX_UNITS = [1000, 1, 1e-3, 1e-6];
/** Within a year of 1970, a Unix time cannot be told from a count. */
const NEAR_THE_EPOCH = 3e10;
/** The milliseconds that are believed: 1998 to 2049 of any column, and pandas' 1677 to 2128 of one named as time. */
const UNIX_ERA = { unnamed: [9e11, 2.5e12], named: [-9.3e12, 5e12] };
const VALUES_JUDGED = 100;

/** Unix time in whichever unit gives dates of our era. */
function unixFormat({ name, values }: Column, min: number, max: number): StampFormat | undefined {
  const hinted = STAMP_NAME.test(name);
  const plainly = /date|stamp/i.test(name);
  const [earliest, latest] = UNIX_ERA[hinted ? 'named' : 'unnamed'];
  const first = values.subarray(0, VALUES_JUDGED);
  // No count of seconds moves a thousand days at a time.
  const units = first.every((value) => !(value % DAY)) ? UNIX_UNITS.slice(1) : UNIX_UNITS;
  const unit = units.find((each) => {
    if (min * each <= earliest || max * each >= latest) return false;
    // A count or a duration starts near 0, and seldom moves by whole hours.
    const onTheHour = min < max && first.every((value) => !((value * each) % HOUR));
    const far = (value: number): boolean => Math.abs(value * each) > NEAR_THE_EPOCH;
    return (
      far(min) ||
      (plainly && far(max)) ||
      (each <= 1 && onTheHour && (plainly || min < 0 || name.startsWith('index')))
    );
  });
  const believed = unit && (plainly || orderliness(values) > IN_ORDER || (hinted && onGrid(values)));
  return believed ? { kind: 'unix', unit } : undefined;
}

/** Counts of days: of spreadsheets, MATLAB, Julian dates and modified ones. */
const DAY_COUNTS = { spreadsheet: 25_569, matlab: 719_529, julian: 2_440_587.5, modifiedJulian: 40_587 };
/** 1927 to 2064, in days from 1970. */
const DAY_COUNT_ERA = [-15_569, 34_431];

const MINUTES_A_DAY = 1440;
/** Six decimals of a day are within this share of a minute. */
const ROUNDED_MINUTE = 0.01;

/** Fractions such as .041667 and .083333 are minutes of a day, which no count of seconds would fall on. */
function holdsTimesOfDay(values: Float64Array): boolean {
  const first = values.subarray(0, VALUES_JUDGED);
  const offMinute = (days: number): boolean =>
    Math.abs(days * MINUTES_A_DAY - Math.round(days * MINUTES_A_DAY)) > ROUNDED_MINUTE;
  return !first.some(offMinute) && first.some((days) => /\.\d{5}/.test(String(days)));
}

function dayCountFormat({ name, values }: Column, min: number, max: number): StampFormat | undefined {
  const { spreadsheet, matlab, julian, modifiedJulian } = DAY_COUNTS;
  // A "timestamp" of this size is as likely to count seconds or milliseconds.
  const named = namesDate(name) ? !/stamp/i.test(name) : mayNameDate(name) && orderliness(values) > IN_ORDER;
  const dated = named || holdsTimesOfDay(values);
  const epochs = dated ? [spreadsheet, matlab, julian] : /^jd$/i.test(name) ? [julian] : [];
  const epoch = (/\bmjd\b/i.test(name) ? [modifiedJulian] : epochs).find(
    (each) => min - each >= DAY_COUNT_ERA[0] && max - each <= DAY_COUNT_ERA[1],
  );
  return epoch ? { kind: 'days', epoch } : undefined;
}

export const mayHoldStamps = ({ name, named, place }: Column): boolean =>
  STAMP_NAME.test(name) || mayNameDate(name) || (!named && place <= LAST_LEADING_PLACE);

/** Of a column of numbers. */
export function stampFormatOf(column: Column): StampFormat | undefined {
  if (!mayHoldStamps(column)) return undefined;
  const { values } = column;
  const { min, max } = usualExtent(values);
  const readsNearlyAll = (format: StampFormat): boolean => {
    const convert = conversionOf(format);
    let strays = 0;
    for (let row = 0; row < values.length; row++) {
      const value = values[row];
      if (Number.isNaN(value) || (Number.isInteger(value) && !Number.isNaN(convert(value)))) continue;
      strays++;
      if (strays > straysAmong(values.length)) return false;
    }
    return true;
  };
  return (
    packedFormats(column, min, max).find(readsNearlyAll) ??
    dayCountFormat(column, min, max) ??
    unixFormat(column, min, max)
  );
}

/** Turns a column of Unix times, or of dates written like 20200131, into a time column. */
export function convertStamps(column: Column, stamp: StampFormat): void {
  const convert = conversionOf(stamp);
  const { values } = column;
  for (let row = 0; row < values.length; row++)
    if (values[row] === values[row]) values[row] = convert(values[row]);
  column.kind = 'time';
  column.stamp = stamp;
}
