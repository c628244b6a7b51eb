import { range } from 'd3-array';
import { autoregression, lagsFor } from './autoregression';
import { direct } from './direct';
import type { Learner } from './learner';
import type { Preparation } from './preparation';
import { LOG, PLAIN, type Scale } from './scales';
import type { Task } from './task';

/** A few lags, many, or just so many of the latest values. */
type LookBack = 'short' | 'long' | number;

type Method =
  | { kind: 'direct' }
  /** `span` is the rows over which changes are taken, or 0 for the values themselves. */
  | { kind: 'recursive'; span: number; lookBack: LookBack };

/** One way to forecast. */
export interface Candidate {
  preparation: Preparation;
  method: Method;
  /** Without one, changes have no drift. */
  intercept: boolean;
  /** One model is fitted to all series of a panel. */
  shared: boolean;
}

function preparationsFor(scale: Scale, { cycles, trend = false }: Task): Preparation[] {
  const periods = cycles.flatMap(({ lag }) => lag ?? []);
  const shown = cycles.filter(({ guessed }) => !guessed);
  const byLags = { scale, trend, removed: cycles.filter(({ lag }) => lag === null), periods };
  const isInDoubt = cycles.some(({ guessed, lag }) => guessed && (lag === null || shown.length === 0));
  return [
    ...(periods.length ? [byLags] : []),
    { scale, trend, removed: cycles, periods: [] },
    ...(trend ? [] : [{ scale, trend: true, removed: cycles, periods: [] }]),
    ...(isInDoubt ? [{ scale, trend, removed: [], periods: shown.flatMap(({ lag }) => lag ?? []) }] : []),
  ];
}

type Variant = Pick<Candidate, 'method' | 'intercept'>;

const recursive = (span: number, lookBack: LookBack, intercept: boolean): Variant => ({
  method: { kind: 'recursive', span, lookBack },
  intercept,
});
const DIRECT: Variant = { method: { kind: 'direct' }, intercept: false };

/** Those that added something to the average on real series, out of every combination. */
function usualVariants([shortest, ...longer]: number[]): Variant[] {
  if (!shortest)
    return [
      DIRECT,
      recursive(0, 'long', true),
      recursive(1, 'long', false),
      recursive(1, 'long', true),
      recursive(1, 'short', true),
    ];
  return [
    DIRECT,
    recursive(1, 'long', false),
    recursive(shortest, 'long', false),
    recursive(shortest, 'short', false),
    recursive(shortest, 'short', true),
    ...longer.map((period) => recursive(period, 'short', false)),
  ];
}

function variantsFor({ periods, trend }: Preparation, task: Task): Variant[] {
  const { lags, difference } = task;
  // A line that was not asked for is tried only as what the values return to. Changes have their drift.
  if (trend && !task.trend) return difference ? [] : [recursive(0, lags ?? 'short', true)];
  if (lags === undefined && !difference) return usualVariants(periods);
  return (lags === undefined ? (['short', 'long'] as const) : [lags]).flatMap((lookBack) => [
    ...(difference ? [] : [recursive(0, lookBack, true)]),
    recursive(1, lookBack, false),
    recursive(1, lookBack, true),
  ]);
}

/** Only a model with many weights gains from the rows of other series. */
const isLarge = ({ method }: Variant): boolean => method.kind === 'direct' || method.lookBack !== 'short';

export function candidatesFor(task: Task, curved: Scale, panel: boolean): Candidate[] {
  return (task.log ? [LOG] : [PLAIN, curved])
    .flatMap((scale) => preparationsFor(scale, task))
    .flatMap((preparation) =>
      variantsFor(preparation, task).flatMap((variant) =>
        (panel && isLarge(variant) ? [false, true] : [false]).map((shared) => ({
          preparation,
          ...variant,
          shared,
        })),
      ),
    );
}

/** The candidate's learner for series with this many rows to train on. */
export function learnerOf({ method, preparation }: Candidate, rows: number, steps: number): Learner {
  const { periods } = preparation;
  if (method.kind === 'direct')
    return direct(
      periods.filter((period, k) => k === 0 || 2 * period <= rows),
      steps,
    );
  const { span, lookBack } = method;
  const lags =
    typeof lookBack === 'number' ? range(1, lookBack + 1) : lagsFor(lookBack, periods, rows - span);
  return autoregression(span, lags, steps);
}
