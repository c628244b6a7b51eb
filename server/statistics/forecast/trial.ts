import { median } from 'd3-array';
import { extentOf } from '../numerics/summary';
import { type Candidate, learnerOf } from './candidates';
import { type Fold, foldsOf } from './folds';
import type { Learner, Regressions } from './learner';
import {
  positionsWhere,
  type Solved,
  solveRidge,
  splitMoments,
  type SplitMoments,
  throughOrigin,
} from './least-squares';
import { type Preparer, preparerOf } from './preparation';
import { admits } from './scales';
import type { History, Task } from './task';

/** A series with all that its candidates have in common. */
export interface Subject {
  values: Float64Array;
  /** The positions that hold a value. */
  present: Int32Array;
  lowest: number;
  folds: Fold[];
  /** Of all folds in turn. The last is the end of the series. */
  origins: Int32Array;
  /** What followed each origin, step after step. NaN where it is missing or still to come. */
  outcomes: Float64Array;
  /** How many held-out forecasts there are that do not overlap. */
  separateForecasts: number;
  prepare: Preparer;
}

/** A learner with one solved fit for each of its regressions. */
export interface Model {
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
  fit?: Fit;
}

export function subjectOf(history: History, depths: number[], task: Task): Subject {
  const { values } = history;
  const present = positionsWhere(0, values.length, (t) => !Number.isNaN(values[t]));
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

function fitTogether(series: Regressions[], { intercept }: Candidate, lambda?: number): Solved[] | null {
  const moments = series.map(({ training }) =>
    training()
      .map(splitMoments)
      .map((split) => (intercept ? split : (split.map(throughOrigin) as SplitMoments))),
  );
  const fits = moments[0].map((_, k) =>
    solveRidge(
      'standardised',
      moments.map((each) => each[k]),
      lambda,
      series[0].isStable,
    ),
  );
  return fits.every((fit) => fit !== null) ? fits : null;
}

/** One model a fold, fitted to all these series up to the same depth. Null unless every fold has one. */
export function sharedModels(
  candidate: Candidate,
  subjects: Subject[],
  depths: number[],
  task: Task,
): Model[] | null {
  const suited = subjects.filter(({ lowest }) => admits(candidate.preparation.scale, lowest));
  const models = depths.map((depth) => {
    const prepared = suited
      .filter(({ present }) => present.length > depth + 1)
      .flatMap(({ present, prepare }) => prepare(candidate.preparation, present.at(-1 - depth)! + 1) ?? []);
    if (prepared.length < 2) return null;
    const learner = learnerOf(
      candidate,
      median(prepared, ({ end }) => end)!,
      task.steps,
    );
    const fits = fitTogether(prepared.map(learner), candidate, task.lambda);
    return fits && { learner, fits };
  });
  return models.every((model) => model !== null) ? models : null;
}

/** Null if the candidate does not suit the series, or cannot be fitted in every fold. */
export function tryOut(
  candidate: Candidate,
  subject: Subject,
  { steps, lambda }: Task,
  shared?: Model[],
): Trial | null {
  if (!admits(candidate.preparation.scale, subject.lowest)) return null;
  const forecasts = new Float64Array(subject.outcomes.length);
  let written = 0;
  let last: [Solved, Regressions] | undefined;
  for (const [k, { end, origins }] of subject.folds.entries()) {
    if (origins.length === 0) continue;
    const prepared = subject.prepare(candidate.preparation, end);
    if (!prepared) return null;
    const regressions = (shared?.[k].learner ?? learnerOf(candidate, end, steps))(prepared);
    const fits = shared?.[k].fits ?? fitTogether([regressions], candidate, lambda);
    if (!fits) return null;
    const scaled = regressions.forecast(
      fits.map(({ solution }) => solution),
      origins,
    );
    for (let i = 0, at = 0; i < origins.length; i++) {
      for (let step = 1; step <= steps; step++) {
        const value = prepared.restore(scaled[at++], origins[i] + step);
        if (!Number.isFinite(value)) return null;
        forecasts[written++] = value;
      }
    }
    last = [fits[0], regressions];
  }
  const [solved, { reach }] = last!;
  return {
    member: candidate,
    forecasts,
    fit: { lambda: solved.lambda, degreesOfFreedom: solved.degreesOfFreedom(), reach },
  };
}
