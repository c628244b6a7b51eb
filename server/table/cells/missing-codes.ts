// Whether an extreme value of a column is a code for "no value".
import type { Summary } from '../../statistics/numerics/summary';
import { extentOf } from '../../statistics/numerics/survey';
import type { Schema } from '../schema';
import type { Column } from '../table';

/** Fill values are stored in single precision, and often printed to six digits. */
const SINGLE_PRECISION = 1e-5;

/** The fill values of NetCDF, instruments and single precision, with either sign. */
const HUGE_CODES = [1e20, 1e30, 1e35, 1e36, 9.96921e36, 9.9e37, 9.91e37, 3.4028235e38];
/** 999, 9999.9, 99.99 and so on, with either sign. */
const NINES = /^9{3,}(?:\.9+)?$|^99\.9+$/;
const OTHER_CODES = [
  -1, -9, -9.9, -9.99, -99, -127, -200, -888, -8888, -6999, -7999, -999.25, -32767, -32768, 32767, 65535,
  -2147483648,
];

/** Numbers that loggers and archives write for "no value". */
export function isConventional(value: number): boolean {
  const size = Math.abs(value);
  return (
    OTHER_CODES.includes(value) ||
    NINES.test(String(size)) ||
    (size >= HUGE_CODES[0] && HUGE_CODES.some((code) => Math.abs(size / code - 1) < SINGLE_PRECISION))
  );
}

/** Names under which −1 and −200 are scores rather than codes. */
const SIGNED =
  /reward|return|score|sign|action|label|class|change|diff|delta|profit|pnl|spin|direction|position/i;

/** The column seen from one end: its extreme value, and the rest. `side` is −1 for the low end. */
export interface End {
  value: number;
  count: number;
  rest: { count: number; nearest: number; mean: number };
}

/** `present` is how many values the column has. */
export function endAt(values: Float64Array, present: number, value: number, side: number): End {
  const { count, sum, min, max } = extentOf(values, value);
  return {
    value,
    count: present - count,
    rest: { count, nearest: side < 0 ? min : max, mean: sum / count },
  };
}

/** A code lies this many times as far beyond the other values as they reach from their mean. */
const CODE_DISTANCE = { recurring: 1, rare: 2 };
const RECURRING_CODE = 3;
/** Up to a dozen different values are a scale or a set of classes, of which −1 can be one. */
const FEW_LEVELS = 12;
/** A count of −1 is no tail of the distribution if it is this many times too high or too low, beyond the slack. */
const TAIL = { high: 2, low: 4, highSlack: 3, lowSlack: 2 };

function farOutside({ value, count, rest }: End, name: string): boolean {
  // A column of nothing else is empty, unless the number is as likely a constant score.
  if (rest.count === 0) return value <= -99 && value !== -200;
  if ((value === -200 || value === -9) && SIGNED.test(name)) return false;
  const gap = Math.abs(value - rest.nearest);
  const reach = Math.abs(rest.nearest - rest.mean);
  const reaches = count >= RECURRING_CODE ? CODE_DISTANCE.recurring : CODE_DISTANCE.rare;
  return (value < 0 && rest.nearest >= 0) || gap > reaches * reach;
}

/** Null where −1 is plainly one of a few levels; otherwise whether it stands apart from the values next to it. */
function minusOneIsCode(values: Float64Array, { count, rest }: End, name: string): boolean | null {
  if (!(rest.nearest >= 0)) return null;
  const seen = new Set<number>();
  let zeros = 0;
  let ones = 0;
  let whole = true;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (seen.size <= FEW_LEVELS && value >= 0) seen.add(value);
    if (value === 0) zeros++;
    else if (value === 1) ones++;
    else if (value % 1) whole = false;
  }
  if (seen.size <= FEW_LEVELS || SIGNED.test(name)) return false;
  if (!whole || zeros === 0 || ones === 0) return true;
  // A distribution that really reaches −1 carries on the way it goes from 1 to 0.
  const expected = (zeros * zeros) / ones;
  return count > TAIL.high * expected + TAIL.highSlack || count < expected / TAIL.low - TAIL.lowSlack;
}

/** Whether an extreme value of a column is a code; null if nothing suggests that it is. */
type Judge = (end: End, side: number) => boolean | null;

export function byOwnValues({ name, values }: Column): Judge {
  return (end, side) => {
    if (end.value !== -1) return farOutside(end, name) || null;
    return side < 0 ? minusOneIsCode(values, end, name) : null;
  };
}

/**
 * A few rows to predict say nothing of a column's range, so the fitted rows do. Beyond that range a value may well be
 * real, unless the fitted file has it as a code elsewhere, or it is negative where nothing else is.
 */
export function byFittedValues(
  { name }: Column,
  { count, min, max, mean }: Summary,
  { columns }: Schema,
): Judge {
  return (end, side) => {
    const nearest = side < 0 ? min : max;
    const outside = end.value !== -1 && side * (end.value - nearest) > 0;
    if (!outside || !farOutside({ ...end, rest: { count, nearest, mean } }, name)) return null;
    const known = [...columns.values()].some(({ missingCodes }) => missingCodes?.includes(end.value));
    return known || (end.value < 0 && min >= 0);
  };
}
