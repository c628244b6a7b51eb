// The step to which rows are resampled.
import { mean, quantileSorted, range, sum } from 'd3-array';
import type { TimeStep } from '../../contract/reports/inspect';
import { UserError } from '../../contract/user-error';
import { DAY, MILLISECONDS } from '../cells/dates';
import type { Axis } from './axis';
import { positiveAmong } from './gaps';
import { PAUSE } from './spacing';

export interface Every {
  written: string;
  /** In the axis's units; for months and years, on average. */
  length: number;
  step: TimeStep | null;
}

const SPELLINGS: [Exclude<TimeStep['unit'], 'business day'>, RegExp][] = [
  ['millisecond', /^(?:ms|milliseconds?)$/],
  ['second', /^(?:s|secs?|seconds?)$/],
  ['minute', /^(?:mins?|minutes?)$/],
  ['hour', /^(?:h|hrs?|hours?)$/],
  ['day', /^(?:d|days?)$/],
  ['week', /^(?:w|weeks?)$/],
  ['month', /^(?:mo|months?)$/],
  ['year', /^(?:y|years?)$/],
];

export function parseEvery(written: string, kind: Axis['kind']): Every {
  const refusal = (wanted: string): UserError =>
    new UserError(`The step must be ${wanted}, not "${written}".`, { options: ['every'] });
  if (kind === 'count') {
    if (!(+written > 0 && +written < Infinity))
      throw refusal("a number, since the time column's unit is not known");
    return { written, length: +written, step: null };
  }
  const [, digits, spelling = ''] = /^\s*(\d*\.?\d*)\s*([a-z]+)\s*$/.exec(written.toLowerCase()) ?? [];
  const unit = SPELLINGS.find(([, pattern]) => pattern.test(spelling))?.[0];
  const amount = Number(digits || 1);
  const calendar = unit === 'month' || unit === 'year';
  if (!unit || !(amount > 0) || (calendar && amount % 1))
    throw refusal('a time such as 30s, 15min, 1h, 1d, 1w or 1mo');
  return { written, length: amount * MILLISECONDS[unit], step: { amount, unit } };
}

/** 5 January 1970 was a Monday. */
const FIRST_MONDAY = 4 * DAY;
/** 0.3 / 0.1 falls just short of 3. */
const ROUNDING = 1e-9;

/** Steps start at round times: weeks on Monday, and months on their first day. */
export function startOfStep(time: number, { length, step }: Every): number {
  if (step?.unit === 'month' || step?.unit === 'year') {
    const date = new Date(time);
    const months = step.amount * (step.unit === 'year' ? 12 : 1);
    const elapsed = 12 * (date.getUTCFullYear() - 1970) + date.getUTCMonth();
    return Date.UTC(1970, months * Math.floor(elapsed / months));
  }
  const origin = step?.unit === 'week' ? FIRST_MONDAY : 0;
  return origin + length * Math.floor((time - origin) / length + ROUNDING);
}

const ROUND_STEPS = '1ms 10ms 100ms 1s 5s 15s 30s 1min 5min 15min 30min 1h 3h 6h 1d 1w 1mo 3mo 1y'.split(' ');
const ROUND_DIGITS = [1, 2, 5];
/** Rows that arrive at random fill this share of the steps that are twice their mean gap: 1 − e⁻². */
const FILLED_STEPS = 0.86;

/** The shortest round step of which most have a row. `gaps` is a sample of those between rows. */
export function everyFor(gaps: Float64Array, kind: Axis['kind']): string {
  const sorted = [...positiveAmong(gaps)];
  // Nights and outages are holes at any step, but the pauses between bursts are not.
  const longest = PAUSE * (quantileSorted(sorted, 0.99) ?? 1);
  const usual = sorted.filter((gap) => gap <= longest);
  const decade = Math.floor(Math.log10(mean(usual) ?? 1));
  const counts = range(decade, Math.log10(longest) + 1).flatMap((power) =>
    ROUND_DIGITS.map((digit) => String(Number(`${digit}e${power}`))),
  );
  // A gap ends in a step of its own with a chance of its length over the step's, or for certain if it is longer.
  const total = sum(usual);
  const isFilled = (step: string): boolean => {
    const { length } = parseEvery(step, kind);
    return sum(usual, (gap) => Math.min(gap, length)) >= FILLED_STEPS * total;
  };
  const steps = kind === 'count' ? counts : ROUND_STEPS;
  return steps.find(isFilled) ?? steps.at(-1)!;
}
