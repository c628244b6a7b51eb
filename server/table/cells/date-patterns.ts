// Dates that are written as text.
import { DateTime } from 'luxon';
import { clockStart, parseClock, plainClock } from './clocks';
import { DAY, dayOf, FIXED, fullYear, SOME_YEAR } from './dates';
import { DOUBTFUL_MONTH, monthNumber } from './months';

export const ISO_PATTERN = 'yyyy M d';
/** The commonest dates, known at a glance. */
export const ISO_DATE = /^\d{4}-\d\d-\d\d(?:[T ]\d\d:[0-5]\d(?::[0-5]\d(?:\.\d+)?)?Z?)?$/;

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

const LONGEST = 80;
const WORD = /[a-zà-ÿ]{3,}/gi;

/** The date's numbers and words, with one space between them. */
function normalised(date: string): string {
  return date
    .replace(/^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?<=\d)(?:st|nd|rd|th|er)\b|(?<=\d)T$/gi, '')
    .replace(/ de |[-/.,\s_]+|(?<=\d)(?=[a-z])|(?<=[a-z])(?=\d)/gi, ' ')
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
  const date = normalised(text.slice(0, start)).replace(WORD, (word) =>
    monthNumber(word) && !DOUBTFUL_MONTH.test(word) ? 'MMM' : word,
  );
  return PATTERNS.find(([shape]) => shape.test(date))?.[1] ?? [];
}

const FIELDS: Record<string, string> = {
  yyyy: String.raw`(?<year>\d{4})`,
  yy: String.raw`(?<year>\d{2,4})`,
  MMM: String.raw`(?<monthName>\D+)`,
  M: String.raw`(?<month>\d\d?)`,
  d: String.raw`(?<day>\d\d?)`,
};

/** Reads a normalised date. Luxon is left the weeks, quarters and days of the year, as it is slow. */
function dayParser(pattern: string): (date: string) => number {
  const fields = pattern.split(' ').map((field) => FIELDS[field]);
  if (!fields.every(Boolean)) {
    const parser = DateTime.buildFormatParser(pattern, FIXED);
    return (date) => DateTime.fromFormatParser(date, parser, FIXED).toMillis();
  }
  const shape = new RegExp(`^${fields.join(' ')}$`);
  return (date) => {
    const parts = shape.exec(date)?.groups;
    if (!parts) return NaN;
    const { year = String(SOME_YEAR.leap), month, monthName, day = '1' } = parts;
    return dayOf(year.length === 2 ? fullYear(+year) : +year, month ? +month : monthNumber(monthName), +day);
  };
}

const DAYS_REMEMBERED = 50_000;

/** Parses to milliseconds since 1970, or NaN. Each day is read once, however many rows share it. */
export function dateParser(pattern: string): (text: string) => number {
  const parseDay = dayParser(pattern);
  const days = new Map<string, number>();
  let lastDate = '';
  let lastDay = NaN;
  const parse = (text: string): number => {
    const start = clockStart(text);
    if (start !== lastDate.length || !text.startsWith(lastDate)) {
      lastDate = text.slice(0, start);
      if (days.size > DAYS_REMEMBERED) days.clear();
      if (!days.has(lastDate)) days.set(lastDate, parseDay(normalised(lastDate)));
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
