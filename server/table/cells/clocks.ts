// Times of day, and durations.
import { DAY } from './dates';

const CLOCK =
  /^(\d{1,3})[:.](\d\d)(?:[:.](\d\d(?:[.,]\d+)?))?\s?(?:([ap])\.?m\.?)?\s?(?:Z|UTC|GMT)?\s?(?:([-+])(\d\d):?(\d\d)?)?(?: [A-Z]{3,4})?$/i;

/** Milliseconds since midnight, less any offset from UTC; NaN unless the text is a time of day or a duration. */
export function parseClock(text: string): number {
  // How pandas and Python print a duration.
  const days = text.includes('day') ? /^(\d+) days?,? (.*)/.exec(text) : null;
  if (days) return DAY * +days[1] + parseClock(days[2]);
  const parts = CLOCK.exec(text);
  if (!parts || (!text.includes(':') && parts[3]?.length !== 2)) return NaN;
  const minutes = +parts[2];
  const seconds = parts[3] ? +parts[3].replace(',', '.') : 0;
  const hours = parts[4] ? (+parts[1] % 12) + (parts[4].toLowerCase() === 'p' ? 12 : 0) : +parts[1];
  const offset = parts[5] ? (parts[5] === '-' ? -1 : 1) * (60 * +parts[6] + +(parts[7] ?? 0)) : 0;
  return minutes < 60 && seconds < 61 ? (60 * (60 * hours + minutes - offset) + seconds) * 1000 : NaN;
}

/** As `parseClock`, for a cell without a date. A period such as 00:00 - 01:00 counts as its start. */
export function parseClockCell(text: string): number {
  const period = /^(\d\d?:\d\d) ?[-–] ?\d\d?:\d\d$/.exec(text);
  return parseClock(period?.[1] ?? text);
}

/** As `parseClock` from `start` on, but quick for the h:mm, hh:mm or hh:mm:ss of nearly every long file. */
export function plainClock(text: string, start: number): number {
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
export function clockStart(text: string): number {
  const colon = text.indexOf(':');
  if (colon < 0) return /(?<=\d{2}[ T])\d\d\.\d\d\.\d\d$/.exec(text)?.index ?? text.length;
  const tens = text.charCodeAt(colon - 2);
  return Math.max(0, colon - (tens >= 48 && tens <= 57 ? 2 : 1));
}
