import { bisectLeft } from 'd3-array';
import type { TimeStep } from '../../contract/reports/inspect';
import { meanOf } from '../../statistics/series/arithmetic';
import { DAY, MILLISECONDS } from '../cells/dates';
import type { Axis } from './axis';
import { type BusinessDays, businessDays, closedDaysBetween } from './business-days';
import { gapQuantile, positiveAmong } from './gaps';
import { type OpeningHours, openingHours, openStepsBetween } from './opening-hours';

/** How the time between two neighbouring rows turns into positions. `length` is a step in the axis's units. */
export type Spacing = { step: TimeStep | null } & (
  | { kind: 'regular'; length: number }
  | ({ kind: 'business days' } & BusinessDays)
  | ({ kind: 'opening hours' } & OpeningHours)
  | { kind: 'irregular'; typical: number }
);

const WHOLE_UNITS = ['year', 'month', 'week', 'day', 'hour', 'minute', 'second'] as const;
/** How far from a whole number of units a step may be. February is 8% short of the average month. */
const UNIT_TOLERANCE = { month: 0.085, other: 0.02 };
/** In irregular data, only a pause of this many typical gaps is a break. */
export const PAUSE = 100;
/** A row this many steps late is jitter, and a later one follows a hole. */
const LATEST_JITTER = 0.7;
/** Gaps up to this multiple of the lowest decile are single steps; two steps would be twice as long. */
const SINGLE_STEP_REACH = 1.6;
/** The mean of the single steps is the better guess only if it is further than this from their median. */
const SKEWED_JITTER = 0.01;
/** Spacing is regular if `most` gaps are about one step, or if `some` are and `most` are close to whole steps. */
const REGULAR = { most: 0.9, some: 0.3, about: 0.45, close: 0.2 };

function stepOf(milliseconds: number): { step: TimeStep; length: number } {
  for (const unit of WHOLE_UNITS) {
    const length = MILLISECONDS[unit];
    const amount = Math.round(milliseconds / length);
    const tolerance = UNIT_TOLERANCE[unit === 'month' ? 'month' : 'other'];
    const fourWeeks = unit === 'month' && milliseconds === 28 * DAY;
    if (amount >= 1 && Math.abs(milliseconds / length - amount) < tolerance && !fourWeeks)
      return { step: { amount, unit }, length: amount * length };
  }
  return { step: { amount: Number(milliseconds.toPrecision(3)), unit: 'millisecond' }, length: milliseconds };
}

/** The empty positions between two times; Infinity for a break of unknown length. */
export function holeBetween(spacing: Spacing, earlier: number, later: number): number {
  if (spacing.kind === 'irregular') return later - earlier > PAUSE * spacing.typical ? Infinity : 0;
  if (spacing.kind === 'business days') return closedDaysBetween(spacing, earlier, later);
  const steps = Math.max(0, Math.floor((later - earlier) / spacing.length - LATEST_JITTER));
  return steps > 0 && spacing.kind === 'opening hours' ? openStepsBetween(spacing, earlier, later) : steps;
}

/** Every row has a time, later than that of the row before and with no hole between them. */
export function isUnbroken({ values, directions }: Axis, spacing: Spacing): boolean {
  const stepSuffices = spacing.kind === 'regular' || spacing.kind === 'irregular';
  return (
    stepSuffices &&
    directions.rises === values.length - 1 &&
    holeBetween(spacing, 0, directions.greatestStep) === 0
  );
}

const below = (gaps: Float64Array, length: number): Float64Array =>
  gaps.subarray(0, bisectLeft(gaps, length));

function keepsStep(gaps: Float64Array, length: number): boolean {
  let single = 0;
  let whole = 0;
  for (let k = 0; k < gaps.length; k++) {
    const steps = gaps[k] / length;
    if (Math.abs(steps - 1) < REGULAR.about) single++;
    if (Math.round(steps) >= 1 && Math.abs(steps - Math.round(steps)) < REGULAR.close) whole++;
  }
  const { most, some } = REGULAR;
  return single >= most * gaps.length || (single >= some * gaps.length && whole >= most * gaps.length);
}

/** Rows that keep this step, but for holes and any closed days or hours. */
export function spacingAt(
  { values, kind }: Pick<Axis, 'values' | 'kind'>,
  groups: Int32Array[],
  { step, length }: { step: TimeStep | null; length: number },
): Spacing {
  const hours = kind === 'date' && length < DAY && openingHours(values, groups, length);
  if (hours) return { kind: 'opening hours', step, ...hours };
  const days = kind === 'date' && length === DAY && businessDays(values);
  if (days) return { kind: 'business days', step: { amount: 1, unit: 'business day' }, ...days };
  return { kind: 'regular', step, length };
}

/** `gaps` is the sample from `sampledGaps`. */
export function findSpacing(axis: Axis, gaps: Float64Array, groups: Int32Array[]): Spacing {
  const positive = positiveAmong(gaps);
  if (positive.length === 0) return { kind: 'irregular', step: null, typical: Infinity };
  const typical = gapQuantile(positive, 0.5);
  const longestSingle = SINGLE_STEP_REACH * gapQuantile(positive, 0.1);
  const shortest = below(positive, longestSingle);
  const average = meanOf(shortest);
  const usual = gapQuantile(shortest, 0.5);

  // Holes make the median too long, and jitter makes the shortest gaps too short, so both are tried.
  for (const guess of new Set([Math.abs(average / usual - 1) < SKEWED_JITTER ? usual : average, typical])) {
    const step = axis.kind === 'count' ? { step: null, length: guess } : stepOf(guess);
    const spacing = spacingAt(axis, groups, step);
    // Nights need not be whole steps long, so only the gaps within a day must keep step.
    const open = spacing.kind === 'opening hours' ? below(gaps, spacing.longestClosure) : gaps;
    if (keepsStep(open, step.length)) return spacing;
  }
  return { kind: 'irregular', step: null, typical };
}
