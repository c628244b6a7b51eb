import { bootstrapLengths } from '../blocks/bootstrap';
import { DataError } from '../data-error';
import { summarise } from '../numerics/summary';
import { withHolesAt, withHolesOf } from '../series/holes';
import { type DatedSeries, isPanel, totalsByDate } from '../series/panel';
import { countPresent, unbrokenSeries } from '../series/series';
import { wildValues } from '../series/wild-values';
import { type Bounds, boundsOf, spanning } from './bounds';
import { onSide } from './difference';
import { type ErrorModel, errorModelOf, type Question } from './error-model';
import { withValues } from './expansion';
import { FEWEST_VALUES } from './standard-error';
import type { Wandering } from './wandering';

export interface Interval {
  /** Rows that have every value that the statistic needs. */
  n: number;
  estimate: number;
  /** Null where the series wanders, so that the statistic estimates nothing. */
  bounds: Bounds | null;
  /** Of the Student's t behind the bounds. */
  degreesOfFreedom: number;
  /** What independent rows would have given. */
  independent: Bounds;
  /** Of a stationary bootstrap for this statistic, in rows. */
  blockLength: number;
  /** The periods, in rows, of the cycles that were not counted as noise. */
  seasons: number[];
  wandering: Wandering;
  /** The groups were added up by date. */
  panel: boolean;
  /** Values far from all the rest, and the estimate without them. The bounds hold with or without. */
  wild: { positions: number[]; estimateWithout: number } | null;
}

export interface IntervalSettings {
  level: number;
  /** The time of each position, in milliseconds since 1970, so that the calendar's cycles can be tried. */
  times?: Float64Array | null;
}

function blockLengthOf(noise: DatedSeries, panel: boolean): number {
  const { stationary } = bootstrapLengths(panel ? unbrokenSeries(totalsByDate(noise)) : noise);
  return Math.max(1, Math.round(stationary));
}

function independentBounds({ expansion }: ErrorModel, level: number): Bounds {
  const { count, sd } = summarise(expansion.influence.values);
  return boundsOf(expansion, { standardError: sd / Math.sqrt(count), degreesOfFreedom: count - 1 }, level);
}

function wildPositions({ values }: DatedSeries, question: Question): number[] {
  if (question.statistic === 'quantile') return [];
  // Each side is judged by itself: a short period at another level is the difference that was asked about.
  const own = 'sides' in question ? [0, 1].map((side) => onSide(values, question.sides, side)) : [values];
  const columns = 'other' in question ? [...own, question.other] : own;
  return [...new Set(columns.flatMap((column) => wildValues(column)))];
}

/** Leaves out the rows that lack the other column or belong to neither side. */
function completeRows(series: DatedSeries, question: Question): DatedSeries {
  const partner = 'other' in question ? question.other : 'sides' in question ? question.sides : null;
  return partner ? withValues(series, withHolesOf(series.values, partner)) : series;
}

/** A confidence interval that allows for dependence, seasons, holes, chains and panels. */
export function intervalOf(
  given: DatedSeries,
  question: Question,
  { level, times }: IntervalSettings,
): Interval {
  const series = completeRows(given, question);
  const n = countPresent(series);
  if (n <= FEWEST_VALUES)
    throw new DataError(`An interval needs more than ${FEWEST_VALUES} values, not ${n}.`);

  // A wild value hides the dependence of the others, and pins a ratio such as a correlation near 0.
  const positions = wildPositions(series, question);
  const whole = errorModelOf(series, question, times);
  const tame = positions.length
    ? errorModelOf(withValues(series, withHolesAt(series.values, positions)), question, times)
    : whole;
  const boundsFrom = ({ expansion, error }: ErrorModel): Bounds => boundsOf(expansion, error, level);
  const found = tame === whole ? boundsFrom(whole) : spanning(boundsFrom(whole), boundsFrom(tame));
  // A category that occurs cannot have a share of 0.
  const bounds = question.statistic === 'mean' && series.levels ? { ...found, pValue: null } : found;
  const panel = isPanel(tame.noise);
  return {
    n,
    estimate: whole.expansion.estimate,
    bounds: tame.wandering === 'yes' && question.statistic !== 'trend' ? null : bounds,
    degreesOfFreedom: tame.error.degreesOfFreedom,
    independent: independentBounds(whole, level),
    blockLength: blockLengthOf(tame.noise, panel),
    seasons: tame.seasons,
    wandering: tame.wandering,
    panel,
    wild: positions.length ? { positions, estimateWithout: tame.expansion.estimate } : null,
  };
}
