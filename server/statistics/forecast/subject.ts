import { extentOf } from '../numerics/survey';
import { completePositions } from '../regression/design';
import { unbrokenSeries } from '../series/series';
import { type Preparer, preparerOf } from './preparation';
import { type ForecastFold, foldsOf } from './rolling-origins';
import type { History, Task } from './task';

/** A series with all that its candidates have in common. */
export interface Subject {
  values: Float64Array;
  /** The positions that hold a value. */
  present: Int32Array;
  lowest: number;
  folds: ForecastFold[];
  /** Of all folds in turn. The last is the end of the series. */
  origins: Int32Array;
  /** What followed each origin, step after step. NaN where it is missing or still to come. */
  outcomes: Float64Array;
  /** How many held-out forecasts there are that do not overlap. */
  separateForecasts: number;
  prepare: Preparer;
}

export function subjectOf(history: History, depths: number[], task: Task): Subject {
  const { values } = history;
  const present = completePositions([{ values, lag: 0 }], unbrokenSeries(values).runs);
  const folds = foldsOf(present, depths, task.steps);
  const origins = Int32Array.from(folds.flatMap((fold) => [...fold.origins]));
  const outcomes = new Float64Array(origins.length * task.steps).fill(NaN);
  origins.forEach((origin, k) =>
    outcomes.set(values.subarray(origin + 1, origin + 1 + task.steps), k * task.steps),
  );
  return {
    values,
    present,
    lowest: extentOf(values).min,
    folds,
    origins,
    outcomes,
    separateForecasts: Math.min(origins.length - 1, depths[0] / task.steps),
    prepare: preparerOf(history, task),
  };
}
