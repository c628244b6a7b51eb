import { DateTime, type TokenParser } from 'luxon';
import type { ReadingOptions } from '../../contract/options/reading';

export const DAY = 86_400_000;
export const HOUR = DAY / 24;
/** The numbers that are taken for a year. */
export const YEARS = { min: 1500, max: 2200 };

/** Luxon patterns, matched after every separator has become one space. Each comes with the shape of its text. */
const PATTERNS: [shape: RegExp, patterns: string[]][] = [
  [/^\d{4} \d\d? \d\d?$/, ['yyyy M d']],
  [/^\d\d? \d\d? \d{4}$/, ['M d yyyy', 'd M yyyy']],
  [/^\d\d? \d\d? \d\d$/, ['M d yy', 'd M yy', 'yy M d']],
  [/^[a-z]{3} \d\d? \d{4}$/i, ['MMM d yyyy']],
  [/^\d\d? [a-z]{3} \d{4}$/i, ['d MMM yyyy']],
  [/^\d\d? [a-z]{3} \d\d$/i, ['d MMM yy']],
  [/^\d{4} [a-z]{3} \d\d?$/i, ['yyyy MMM d']],
  [/^\d{4} \d\d?$/, ['yyyy M']],
  [/^\d\d? \d{4}$/, ['M yyyy']],
  [/^[a-z]{3} \d{4}$/i, ['MMM yyyy']],
  [/^[a-z]{3} \d\d$/i, ['MMM yy', 'MMM d']],
  [/^[a-z]{3} \d$/i, ['MMM d']],
  [/^\d\d? [a-z]{3}$/i, ['d MMM']],
  [/^[a-z]{3} \d\d? \d\d$/i, ['MMM d yy']],
  [/^\d{4} [a-z]{3}$/i, ['yyyy MMM']],
  [/^\d{4} Q \d$/, ["yyyy 'Q' q"]],
  [/^Q \d \d{4}$/, ["'Q' q yyyy"]],
  [/^\d{4} M \d\d?$/, ["yyyy 'M' M"]],
  [/^\d{4} W \d\d$/, ["kkkk 'W' WW"]],
  [/^\d{8}$/, ['yyyyMMdd']],
];

/** The zone and the language are fixed, so that the machine's own change nothing. */
const FIXED = { zone: 'utc', locale: 'en-US' };
const LONGEST = 80;
const CLOCK =
  /^(\d{1,3})[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?\s?(?:([-+])(\d\d):?(\d\d)?)?(?: [A-Z]{3,4})?$/i;

/** Milliseconds since midnight, less any offset from UTC; NaN unless the text is a time of day or a duration. */
export function parseClock(text: string): number {
  const parts = CLOCK.exec(text);
  if (!parts || (!text.includes(':') && parts[3]?.length !== 2)) return NaN;
  const minutes = +parts[2];
  const seconds = parts[3] ? +parts[3].replace(',', '.') : 0;
  const hours = parts[4] ? (+parts[1] % 12) + (parts[4].toLowerCase() === 'p' ? 12 : 0) : +parts[1];
  const offset = parts[5] ? (parts[5] === '-' ? -1 : 1) * (60 * +parts[6] + +(parts[7] ?? 0)) : 0;
  return minutes < 60 && seconds < 61 ? (60 * (60 * hours + minutes - offset) + seconds) * 1000 : NaN;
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

/** Rewrites the stamps of ctime, JavaScript, web servers and file names, and those that start with the time, as date then time. */
function dateThenTime(text: string): string {
  return text
    .replace(/ \([^)]+\)$|\[\w+\/\w+\]$/, '')
    .replace(/^\[(.*)\]$/, '$1')
    .replace(/^(.*[a-z] +\d\d?) (\d\d:[\d:]+(?: [AP]M)?(?: [-+]\d{4})?)(?: [A-Z]{3,4})? (\d{4})$/, '$1 $3 $2')
    .replace(/(\/\d{4}):/, '$1 ')
    .replace(
      /^(\d{4}-?\d\d-?\d\d)[T_ -](\d\d)-?(\d\d)(?:-?(\d\d))?(?=[.Z]|$)/,
      (_, date, h, m, s = '00') => `${date} ${h}:${m}:${s}`,
    )
    .replace(/^(\d\d?:[\d:]+(?: ?[ap]m)?),? (\d+[-/.]\d+[-/.]\d+)$/i, '$2 $1');
}

/** The patterns that the text's shape allows, month-first before day-first. */
export function datePatternsFor(written: string): string[] {
  if (written.length > LONGEST) return [];
  const text = dateThenTime(written);
  const start = clockStart(text);
  if (start < text.length && Number.isNaN(parseClock(text.slice(start)))) return [];
  // "1.5,10" is two numbers.
  if (/^[^a-z:]*\d,\d/i.test(text)) return [];
  const date = normalised(text.slice(0, start));
  return PATTERNS.find(([shape]) => shape.test(date))?.[1] ?? [];
}

const tokenParsers = new Map<string, TokenParser>();

/** Parses to milliseconds since 1970, or NaN. Luxon reads each day once, however many rows share it. */
export function dateParser(pattern: string): (text: string) => number {
  // Luxon would supply the present year. A leap year has room for every day.
  const year = yearDigits(pattern) ? '' : ' 2000';
  if (!tokenParsers.has(pattern))
    tokenParsers.set(pattern, DateTime.buildFormatParser(pattern + (year && ' yyyy'), FIXED));
  const parser = tokenParsers.get(pattern)!;
  const days = new Map<string, number>();
  let lastDate = '';
  let lastDay = NaN;
  const parse = (text: string): number => {
    const start = clockStart(text);
    if (start !== lastDate.length || !text.startsWith(lastDate)) {
      lastDate = text.slice(0, start);
      if (days.size > 50_000) days.clear();
      if (!days.has(lastDate))
        days.set(lastDate, DateTime.fromFormatParser(normalised(lastDate) + year, parser, FIXED).toMillis());
      lastDay = days.get(lastDate)!;
    }
    const clock = start < text.length ? parseClock(text.slice(start)) : 0;
    return Math.abs(clock) < 2 * DAY ? lastDay + clock : NaN;
  };
  return (text) => {
    if (text.length > LONGEST) return NaN;
    const time = parse(text);
    return time === time ? time : parse(dateThenTime(text));
  };
}

export const yearDigits = (pattern: string): number => /[yk]+/.exec(pattern)?.[0].length ?? 0;

/** NaN where there is no such day. */
export function dayOf(year: number, month: number, day: number): number {
  return [year, month, day].every(Number.isInteger) ? DateTime.utc(year, month, day, FIXED).toMillis() : NaN;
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
