import { median, sum } from 'd3-array';
import { once } from '../numerics/once';
import { type Candidate, learnerOf } from './candidates';
import type { Learner, Prepared, Regressions } from './learner';
import { admits } from './scales';
import type { Subject } from './subject';
import type { Task } from './task';
import { type Solved, type SplitMoments, throughOrigin, tunedRidge } from './tuned-ridge';

/** A learner with one solved fit for each of its regressions. */
interface Model {
  learner: Learner;
  fits: Solved[];
}

/** A final fit for the first step. */
export interface Fit {
  lambda: number;
  degreesOfFreedom: number;
  reach: number;
}

/** A part of the average. The mean and the last value are the limits of models of values and of changes as λ grows. */
export type Member = Candidate | 'last value' | 'mean';

export interface Trial {
  member: Member;
  /** Laid out as the subject's outcomes are. */
  forecasts: Float64Array;
  /** Fits all rows and writes the last origin's forecasts, which are 0 until then. Null if that fails. */
  finish?(): Fit | null;
}

function fitTogether(series: Regressions[], { intercept }: Candidate, lambda?: number): Solved[] | null {
  const moments = series.map((each) =>
    each.moments().map((split) => (intercept ? split : (split.map(throughOrigin) as SplitMoments))),
  );
  const fits = moments[0].map((_, k) =>
    tunedRidge(
      'standardised',
      moments.map((each) => each[k]),
      lambda,
      series[0].isStable,
    ),
  );
  return fits.every((fit) => fit !== null) ? fits : null;
}

/** One model a fold, each fitted when it is first asked for. Null where it cannot be. */
export type SharedModels = (() => Model | null)[];

/** Fitted to all these series up to the same depth. */
export function sharedModels(
  candidate: Candidate,
  subjects: Subject[],
  depths: number[],
  task: Task,
): SharedModels {
  const suited = subjects.filter(({ lowest }) => admits(candidate.preparation.scale, lowest));
  const modelAt = (depth: number): Model | null => {
    const prepared = suited
      .filter(({ present }) => present.length > depth + 1)
      .flatMap(({ present, prepare }) => prepare(candidate.preparation, present.at(-1 - depth)! + 1) ?? []);
    if (prepared.length < 2) return null;
    const rows = median(prepared, ({ end }) => end)!;
    const learner = learnerOf(candidate, rows, task.steps);
    const fits = fitTogether(prepared.map(learner), candidate, task.lambda);
    return fits && { learner, fits };
  };
  return depths.map((depth) => once(() => modelAt(depth)));
}

/** Writes the forecasts in the data's units. False if one is not finite. */
function restoreAll(
  scaled: Float64Array,
  { restore }: Prepared,
  origins: Int32Array,
  into: Float64Array,
): boolean {
  const steps = scaled.length / origins.length;
  for (let k = 0; k < origins.length; k++) {
    for (let step = 1, at = k * steps; step <= steps; step++, at++) {
      into[at] = restore(scaled[at], origins[k] + step);
      if (!Number.isFinite(into[at])) return false;
    }
  }
  return true;
}

/** Null if the candidate does not suit the series, or cannot be fitted in every held-out fold. */
export function tryOut(
  candidate: Candidate,
  subject: Subject,
  { steps, lambda }: Task,
  shared?: SharedModels,
): Trial | null {
  if (!admits(candidate.preparation.scale, subject.lowest)) return null;
  const { folds } = subject;
  const forecasts = new Float64Array(subject.outcomes.length);
  const forecastFold = (k: number): { solved: Solved; reach: number } | null => {
    const { end, origins } = folds[k];
    const prepared = subject.prepare(candidate.preparation, end);
    const learner = shared ? shared[k]()?.learner : learnerOf(candidate, end, steps);
    if (!prepared || !learner) return null;
    const regressions = learner(prepared);
    const fits = shared ? shared[k]()!.fits : fitTogether([regressions], candidate, lambda);
    if (!fits) return null;
    const solutions = fits.map(({ solution }) => solution);
    const into = forecasts.subarray(steps * sum(folds.slice(0, k), (fold) => fold.origins.length));
    const isFinite = restoreAll(regressions.forecast(solutions, origins), prepared, origins, into);
    return isFinite ? { solved: fits[0], reach: regressions.reach } : null;
  };
  const finish = once((): Fit | null => {
    const last = forecastFold(folds.length - 1);
    return (
      last && {
        lambda: last.solved.lambda,
        degreesOfFreedom: last.solved.degreesOfFreedom(),
        reach: last.reach,
      }
    );
  });
  const heldOut = folds.slice(0, -1);
  const isTested = heldOut.every(({ origins }, k) => origins.length === 0 || forecastFold(k));
  return isTested ? { member: candidate, forecasts, finish } : null;
}
