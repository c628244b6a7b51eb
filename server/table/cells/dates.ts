import { DateTime, Settings, type TokenParser } from 'luxon';
import type { ReadingOptions } from '../../contract/options/reading';

export const DAY = 86_400_000;
export const HOUR = DAY / 24;
/** The numbers that are taken for a year. */
export const YEARS = { min: 1500, max: 2200 };

export const ISO_PATTERN = 'yyyy M d';
/** The commonest dates, known at a glance. */
export const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?Z?)?$/;

export const MONTH_NAMES =
  'january february march april may june july august september october november december'.split(' ');
const SHORT_MONTH = new RegExp(`\\b(?:${MONTH_NAMES.map((month) => month.slice(0, 3)).join('|')})\\b`, 'i');

/** The latest year that two digits are taken for, as in Luxon. */
export const LAST_SHORT_YEAR = 2060;
export const fullYear = (digits: number): number => digits + (digits <= LAST_SHORT_YEAR % 100 ? 2000 : 1900);

/**
 * Luxon patterns, matched after every separator has become one space. Each comes with the shape of its text,
 * in which MMM stands for the name of a month.
 */
const PATTERNS: [shape: RegExp, patterns: string[]][] = [
  [/^\d{4} \d\d? \d\d?$/, [ISO_PATTERN]],
  [/^\d\d? \d\d? \d{4}$/, ['M d yyyy', 'd M yyyy']],
  [/^\d\d? \d\d? \d\d$/, ['M d yy', 'd M yy', 'yy M d']],
  [/^MMM \d\d? \d{4}$/i, ['MMM d yyyy']],
  [/^\d\d? MMM \d{4}$/i, ['d MMM yyyy']],
  [/^\d\d? MMM \d\d$/i, ['d MMM yy']],
  [/^\d{4} MMM \d\d?$/i, ['yyyy MMM d']],
  [/^\d{4} \d\d?$/, ['yyyy M']],
  [/^\d\d? \d{4}$/, ['M yyyy']],
  [/^MMM \d{4}$/i, ['MMM yyyy']],
  [/^MMM \d\d$/i, ['MMM yy', 'MMM d']],
  [/^MMM \d$/i, ['MMM d']],
  [/^\d\d? MMM$/i, ['d MMM']],
  [/^MMM \d\d? \d\d$/i, ['MMM d yy']],
  [/^\d{4} MMM$/i, ['yyyy MMM']],
  [/^\d{4} Q \d$/, ["yyyy 'Q' q"]],
  [/^Q \d \d{4}$/, ["'Q' q yyyy"]],
  [/^\d{4} M \d\d?$/, ["yyyy 'M' M"]],
  [/^\d{4} W \d\d?$/, ["kkkk 'W' W"]],
  [/^\d{4} W \d\d \d$/, ["kkkk 'W' WW E"]],
  [/^\d Q \d{4}$/, ["q 'Q' yyyy"]],
  [/^\d Q \d\d$/, ["q 'Q' yy"]],
  [/^\d{4} [0-3]\d\d$/, ['yyyy ooo']],
  [/^\d{8}$/, ['yyyyMMdd']],
];

/** The zone and the language are fixed, so that the machine's own change nothing. */
export const FIXED = { zone: 'utc', locale: 'en-US' };
// Luxon would still ask for the machine's language, which takes as long as reading a small file.
Settings.defaultLocale = FIXED.locale;
const LONGEST = 80;
const CLOCK =
  /^(\d{1,3})[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?\s?(?:([-+])(\d\d):?(\d\d)?)?(?: [A-Z]{3,4})?$/i;

/** Milliseconds since midnight, less any offset from UTC; NaN unless the text is a time of day or a duration. */
export function parseClock(text: string): number {
  // How pandas and Python print a duration.
  const days = text.length <= LONGEST && text.includes('day') ? /^(\d+) days?,? (.*)/.exec(text) : null;
  if (days) return DAY * +days[1] + parseClock(days[2]);
  const parts = CLOCK.exec(text);
  if (!parts || (!text.includes(':') && parts[3]?.length !== 2)) return NaN;
  const minutes = +parts[2];
  const seconds = parts[3] ? +parts[3].replace(',', '.') : 0;
  const hours = parts[4] ? (+parts[1] % 12) + (parts[4].toLowerCase() === 'p' ? 12 : 0) : +parts[1];
  const offset = parts[5] ? (parts[5] === '-' ? -1 : 1) * (60 * +parts[6] + +(parts[7] ?? 0)) : 0;
  return minutes < 60 && seconds < 61 ? (60 * (60 * hours + minutes - offset) + seconds) * 1000 : NaN;
}

/** As `parseClock` from `start` on, but quick for the h:mm, hh:mm or hh:mm:ss of nearly every long file. */
function plainClock(text: string, start: number): number {
  const colon = text.indexOf(':', start);
  const rest = text.length - colon - Number(text.endsWith('Z'));
  const hours = colon === start + 1 ? '0123456789'.indexOf(text[start]) : twoDigits(text, start);
  const plain = colon > start && hours >= 0 && (rest === 3 || (rest === 6 && text[colon + 3] === ':'));
  if (!plain) return parseClock(text.slice(start));
  const minutes = twoDigits(text, colon + 1);
  const seconds = rest === 6 ? twoDigits(text, colon + 4) : 0;
  return minutes < 60 && seconds < 61 ? 1000 * (3600 * hours + 60 * minutes + seconds) : NaN;
}

function twoDigits(text: string, at: number): number {
  const tens = text.charCodeAt(at) - 48;
  const ones = text.charCodeAt(at + 1) - 48;
  return tens >= 0 && tens <= 9 && ones >= 0 && ones <= 9 ? 10 * tens + ones : NaN;
}

/** Where the time of day starts, or the length of the text if it has none. */
function clockStart(text: string): number {
  const colon = text.indexOf(':');
  if (colon < 0) return /(?<=\d{2}[ T])\d\d\.\d\d\.\d\d$/.exec(text)?.index ?? text.length;
  const tens = text.charCodeAt(colon - 2);
  return Math.max(0, colon - (tens >= 48 && tens <= 57 ? 2 : 1));
}

function normalised(date: string): string {
  return date
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th)\b|T$/gi, '')
    .replace(
      /(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:uary|ruary|ch|il|e|y|ust|tember|t|ober|ember)?/gi,
      '$1',
    )
    .replace(/[-/.,\s_]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/gi, ' ')
    .trim();
}

/** Year, month, day and perhaps the time, whatever stands between them: 2020:01:05 10:30, or 2020年1月5日 10时. */
const YEAR_FIRST_FIELDS =
  /^(\d{4})[^\w,] ?(\d\d?)[^\w,] ?(\d\d?)(?:[^\d+]{1,2}(\d\d?)(?:[^\d+-](\d\d?)(?:[^\d+-](\d\d?))?)?)?[^\d\s]?$/;
/** A whole date, then the hour alone, or as hhmm or 10h30. */
const BARE_HOUR = /^(\d+[-/.]\w+[-/.]\d+|\d{8})[ T_]+(\d\d?)h?(\d\d)?( ?[ap]m)?Z?$/i;

/** Rewrites the stamps of ctime, JavaScript, web servers and file names, and those that start with the time, as date then time. A period counts as its start. */
function dateThenTime(text: string): string {
  return text
    .replace(/ \([^)]+\)$|\[\w+\/\w+\]$/, '')
    .replace(/^\[(.*)\]$/, '$1')
    .replace(/^(.{8,}) (?:-|–|to) \d[-\d./ :T]{4,}$/, '$1')
    .replace(/^(.*[a-z] +\d\d?) (\d\d:[\d:]+(?: [AP]M)?(?: [-+]\d{4})?)(?: [A-Z]{3,4})? (\d{4})$/, '$1 $3 $2')
    .replace(/^(\d\d?[-/]?[a-z]{3}[-/]?\d{2,4}|\d\d?\/\d\d?\/\d{4}|\d{8}):/i, '$1 ')
    .replace(/(:\d\d:\d\d):(\d{3})$/, '$1.$2')
    .replace(
      YEAR_FIRST_FIELDS,
      (_, y, m, d, h, minute = '00', s = '00') =>
        `${y}-${m}-${d}${h ? ` ${h}:${minute.padStart(2, '0')}:${s.padStart(2, '0')}` : ''}`,
    )
    .replace(BARE_HOUR, (_, date, hour, minute = '00', half = '') => `${date} ${hour}:${minute}${half}`)
    .replace(
      /^(\d{4}-?\d\d-?\d\d)[T_ -](\d\d)-?(\d\d)(?:-?(\d\d))?(?=[.Z]|$)/,
      (_, date, h, m, s = '00') => `${date} ${h}:${m}:${s}`,
    )
    .replace(/^(\d\d?:[\d:]+(?: ?[ap]m)?),? (\d+[-/.]\d+[-/.]\d+)$/i, '$2 $1');
}

/** The patterns that the text's shape allows, month-first before day-first. */
export function datePatternsFor(written: string): string[] {
  // Names such as x12 are ruled out before the slower patterns run.
  if (written.length > LONGEST || /^[a-z]{1,2}\d{1,3}$/i.test(written)) return [];
  if (ISO_DATE.test(written)) return [ISO_PATTERN];
  const text = dateThenTime(written);
  const start = clockStart(text);
  if (start < text.length && Number.isNaN(parseClock(text.slice(start)))) return [];
  // "1.5,10" is two numbers.
  if (/^[^a-z:]*\d,\d/i.test(text)) return [];
  const date = normalised(text.slice(0, start)).replace(SHORT_MONTH, 'MMM');
  return PATTERNS.find(([shape]) => shape.test(date))?.[1] ?? [];
}

const FIELD_DIGITS: Record<string, string> = {
  yyyy: '[1-9]\\d{3}',
  yy: '\\d\\d',
  M: '\\d\\d?',
  d: '\\d\\d?',
};
/** Dates of nothing but numbers, which Luxon takes a hundred times as long over. */
const NUMERIC_DATES = new Map(
  PATTERNS.flatMap(([, patterns]) => patterns)
    .filter((pattern) => pattern.split(' ').every((field) => field in FIELD_DIGITS))
    .map((pattern) => {
      const fields = pattern.split(' ').map((field) => `(?<${field}>${FIELD_DIGITS[field]})`);
      return [pattern, new RegExp(`^${fields.join('[-/.]')}[T ]?$`)];
    }),
);

const DAYS_REMEMBERED = 50_000;
const tokenParsers = new Map<string, TokenParser>();

/** Parses to milliseconds since 1970, or NaN. Luxon reads each day once, however many rows share it. */
export function dateParser(pattern: string): (text: string) => number {
  // Luxon would supply the present year. A leap year has room for every day.
  const year = yearDigits(pattern) ? '' : ' 2000';
  const dayFrom = (date: string): number => {
    const parts = NUMERIC_DATES.get(pattern)?.exec(date)?.groups;
    if (parts) return dayOf(parts.yy ? fullYear(+parts.yy) : +parts.yyyy, +parts.M, +(parts.d ?? 1));
    if (!tokenParsers.has(pattern))
      tokenParsers.set(pattern, DateTime.buildFormatParser(pattern + (year && ' yyyy'), FIXED));
    return DateTime.fromFormatParser(normalised(date) + year, tokenParsers.get(pattern)!, FIXED).toMillis();
  };
  const days = new Map<string, number>();
  let lastDate = '';
  let lastDay = NaN;
  const parse = (text: string): number => {
    const start = clockStart(text);
    if (start !== lastDate.length || !text.startsWith(lastDate)) {
      lastDate = text.slice(0, start);
      if (days.size > DAYS_REMEMBERED) days.clear();
      if (!days.has(lastDate)) days.set(lastDate, dayFrom(lastDate));
      lastDay = days.get(lastDate)!;
    }
    const clock = start < text.length ? plainClock(text, start) : 0;
    return Math.abs(clock) < 2 * DAY ? lastDay + clock : NaN;
  };
  return (text) => {
    if (text.length > LONGEST) return NaN;
    const time = parse(text);
    return time === time ? time : parse(dateThenTime(text));
  };
}

/** Of a Luxon pattern, or of a format that the user gave. */
export function yearDigits(pattern: string): number {
  if (pattern.includes('%')) return /%[YGF]/.test(pattern) ? 4 : pattern.includes('%y') ? 2 : 0;
  return /[yk]+/.exec(pattern)?.[0].length ?? 0;
}

/** NaN where there is no such day. */
export function dayOf(year: number, month: number, day: number): number {
  const time = Date.UTC(year, month - 1, day);
  const date = new Date(time);
  return date.getUTCFullYear() === year && date.getUTCMonth() + 1 === month && date.getUTCDate() === day
    ? time
    : NaN;
}

/** The Monday of an ISO week; NaN where there is no such week. */
export function weekOf(weekYear: number, weekNumber: number): number {
  if (![weekYear, weekNumber].every(Number.isInteger)) return NaN;
  return DateTime.fromObject({ weekYear, weekNumber }, FIXED).toMillis();
}

/** Null for a pattern in which day and month cannot be confused. */
export function dateOrderOf(pattern: string): ReadingOptions['dateOrder'] | null {
  if (pattern === 'yy M d') return 'year-first';
  return pattern.startsWith('d M ') ? 'day-first' : pattern.startsWith('M d ') ? 'month-first' : null;
}
