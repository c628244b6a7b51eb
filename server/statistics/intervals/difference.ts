import { DataError } from '../data-error';
import { summarise } from '../numerics/summary';
import { centredByGroup, type DatedSeries, isPanel } from '../series/panel';
import { type Expansion, linearExpansion, withValues } from './expansion';
import { sumOfVariances } from './long-run-variance';
import { FEWEST_VALUES, standardErrorOf } from './standard-error';

/** With no more changes of side than this in a group, the sides are periods; with more, they are interleaved. */
const MOST_CHANGES = 2;

function changesOfSide({ runs }: DatedSeries, sides: Float64Array): number {
  let changes = 0;
  let previous = NaN;
  for (const [index, { start, end, group }] of runs.entries()) {
    if (group !== runs[index - 1]?.group) previous = NaN;
    for (let t = start; t < end; t++) {
      if (sides[t] === 1 - previous) changes++;
      if (sides[t] === sides[t]) previous = sides[t];
    }
  }
  return changes;
}

export function onSide(values: Float64Array, sides: Float64Array, side: number): Float64Array {
  const kept = values.slice();
  for (let t = 0; t < kept.length; t++) if (sides[t] !== side) kept[t] = NaN;
  return kept;
}

/**
 * Two periods, or two chains, each get their own standard error, as in Welch's test. Sides that are interleaved or
 * that run side by side share their slow changes, which cancel in one series of influence values.
 */
export function differenceExpansion(series: DatedSeries, sides: Float64Array): Expansion {
  const parts = [0, 1].map((side) => withValues(series, onSide(series.values, sides, side)));
  const summaries = parts.map(({ values }) => summarise(values));
  if (summaries.some(({ count }) => count < FEWEST_VALUES))
    throw new DataError(`A difference needs at least ${FEWEST_VALUES} values on each side.`);
  const total = summaries[0].count + summaries[1].count;
  const residuals = series.values.map((value, t) => value - (summaries[sides[t]]?.mean ?? NaN));
  const weights = [-total / summaries[0].count, total / summaries[1].count];
  const influence = withValues(
    series,
    residuals.map((residual, t) => residual * weights[sides[t]]),
  );
  const expansion = { ...linearExpansion(summaries[1].mean - summaries[0].mean, influence), residuals };

  const changes = changesOfSide(series, sides);
  const groups = new Set(series.runs.map(({ group }) => group)).size;
  const panel = isPanel(series);
  if (changes > MOST_CHANGES * groups || (panel && changes === 0)) return expansion;

  // A series' own level is on both sides, and cancels.
  const levelled = panel ? centredByGroup(series) : series.values;
  const errors = [0, 1].map((side) => standardErrorOf(withValues(series, onSide(levelled, sides, side))));
  const unit = Math.max(...errors.map(({ standardError }) => standardError)) || 1;
  const { variance, degreesOfFreedom } = sumOfVariances(
    errors.map((error) => ({ ...error, variance: (error.standardError / unit) ** 2 })),
  );
  return { ...expansion, error: { standardError: unit * Math.sqrt(variance), degreesOfFreedom } };
}
