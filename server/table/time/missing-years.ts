import { LAST_SHORT_YEAR, MILLISECONDS, yearDigits } from '../cells/dates';
import type { Column } from '../table';
import { IN_ORDER, orderliness } from './course';

/** In rows that are in order, a date without its century or its year lies nearest to the date before it. */
export function restoreYears({ format, values }: Column): void {
  const digits = format.kind === 'date' ? yearDigits(format.pattern) : 4;
  if (digits === 4 || orderliness(values) < IN_ORDER) return;
  const cycle = digits ? 100 : 1;
  const shifts = new Int16Array(values.length);
  const date = new Date(0);
  let previous = NaN;
  let shift = 0;
  let latest = -Infinity;
  let leaps = false;
  values.forEach((value, row) => {
    if (Number.isNaN(value)) return;
    date.setTime(value);
    shift -= cycle * Math.round((value - previous) / (cycle * MILLISECONDS.year) || 0);
    shifts[row] = shift;
    previous = value;
    latest = Math.max(latest, date.getUTCFullYear() + shift);
    leaps ||= date.getUTCMonth() === 1 && date.getUTCDate() === 29;
  });
  const anchor = digits ? 100 * Math.floor((LAST_SHORT_YEAR - latest) / 100) : Number(!leaps);
  values.forEach((value, row) => {
    date.setTime(value);
    if (!Number.isNaN(value)) values[row] = date.setUTCFullYear(date.getUTCFullYear() + shifts[row] + anchor);
  });
}
