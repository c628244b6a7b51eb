import { directions, extentOf } from '../statistics/numerics/survey';
import type { Column, Timeline } from './table';

const BOOKKEEPING =
  /^(?:id|.*[_ .]id|index(?: \d)?|idx|row|rownames|row[_ ]?(?:no|number)|unnamed.*|year|yr|month|day|hour|minute|weekday|quarter|doy|yday|jday)$/i;
/** Stan's own columns, other than the log density. */
const SAMPLER_DIAGNOSTIC = /(?<!^lp)__$/;
const ROWS_GLANCED = 200;
const ROWS_JUDGED = 2000;

/** A counter's steps are within `tolerance` of the usual one, in `share` of at least `fewest` steps. */
const COUNTER = { tolerance: 0.4, share: 0.9, fewest: 4 };

/** Nearly every step is the same, give or take the uneven months and the rounding of a decimal date. */
function counts({ values }: Column, { rowAt }: Timeline, rows: number): boolean {
  const first = rowAt
    ? Float64Array.from(rowAt.subarray(0, rows), (row) => values[row])
    : values.subarray(0, rows);
  const { rises, falls } = directions(first);
  if (Math.min(rises, falls) > (1 - COUNTER.share) * first.length) return false;
  const steps = first
    .subarray(1)
    .map((value, t) => value - first[t])
    .filter((step) => !Number.isNaN(step));
  const usual = steps.toSorted()[steps.length >> 1];
  const alike = steps.filter((step) => Math.abs(step / usual - 1) < COUNTER.tolerance);
  return steps.length >= COUNTER.fewest && alike.length >= COUNTER.share * steps.length;
}

function varies({ values }: Column): boolean {
  return [values.subarray(0, ROWS_GLANCED), values].some((rows) => {
    const { min, max } = extentOf(rows);
    return min < max;
  });
}

/** Whole numbers under the name of an id, a row number or a part of the date. */
export function isBookkeeping({ name, values }: Column): boolean {
  return (
    (BOOKKEEPING.test(name) || /[a-z]I[dD]$/.test(name)) && extentOf(values.subarray(0, ROWS_JUDGED)).whole
  );
}

/** Whether a column that is neither the time nor the groups holds something that was measured. */
export function isMeasured(column: Column, timeline: Timeline): boolean {
  const { kind } = column;
  if (
    kind === 'text' ||
    kind === 'time' ||
    !varies(column) ||
    isBookkeeping(column) ||
    SAMPLER_DIAGNOSTIC.test(column.name)
  )
    return false;
  return kind === 'category' || ![ROWS_GLANCED, ROWS_JUDGED].every((rows) => counts(column, timeline, rows));
}
