import { extentOf } from '../numerics/summary';
import { meanForecasts, naiveForecasts } from './baselines';
import type { Candidate } from './candidates';
import { type Band, errorsOn } from './intervals';
import { admits, type Scale } from './scales';
import type { Task } from './task';
import { type Fit, type Member, type Model, type Subject, type Trial, tryOut } from './trial';
import { normalised, weightsOf, writeAverage } from './weights';

export interface Share {
  member: Member;
  weight: number;
  fit?: Fit;
}

/** What the series of a panel have in common. */
export interface Common {
  task: Task;
  scales: Scale[];
  candidates: Candidate[];
  shortlist: Candidate[];
  shared: Map<Candidate, Model[]>;
  /** Each member's usual weight in the panel. */
  prior?: Map<Member, number>;
}

/** The forecasts of one series, step after step. */
export interface Path extends Band {
  values: number[];
  /** The 50% interval. */
  middleHalf: Band;
  /** Held-out errors reach this step. Later intervals are extended from their growth. */
  validatedSteps: number;
}

export interface SeriesForecast {
  path: Path;
  /** From every origin, laid out as the subject's outcomes are. */
  forecasts: Float64Array;
  shares: Share[];
}

/** The panel's weights count as much as this many separate held-out forecasts of the series itself. */
const PRIOR_FORECASTS = 3;

/** An amount that is often nil and never less cannot go below it. */
function floorOf({ values, lowest }: Subject): number {
  return lowest === 0 && values.indexOf(0) !== values.lastIndexOf(0) ? 0 : -Infinity;
}

/** The shortlist, or every candidate where the series differs from the panel so that too few of those suit it. */
export function trialsOn(subject: Subject, { task, shared, candidates, shortlist }: Common): Trial[] {
  const tried = (some: Candidate[]): Trial[] =>
    some.flatMap((candidate) => {
      task.progress?.();
      return tryOut(candidate, subject, task, shared.get(candidate)) ?? [];
    });
  const trials = tried(shortlist);
  return [
    { member: 'last value', forecasts: naiveForecasts(subject, 1, task.steps) },
    { member: 'mean', forecasts: meanForecasts(subject, task.steps) },
    ...(trials.length < shortlist.length / 2 && shortlist !== candidates ? tried(candidates) : trials),
  ];
}

export function forecastOne(subject: Subject, common: Common): SeriesForecast {
  const { task, scales, prior } = common;
  const { steps, level } = task;
  const trials = trialsOn(subject, common);
  const each = trials.map(({ forecasts }) => forecasts);
  const usual = normalised(trials.map(({ member }) => (prior?.get(member) ?? 0) + Number.EPSILON));
  const separate = subject.separateForecasts;
  const ownShare = prior ? separate / (separate + PRIOR_FORECASTS) : 1;

  // A fold is averaged with weights from the other folds, or its errors would flatter the average.
  const averaged = new Float64Array(subject.outcomes.length);
  let weights: number[] = [];
  let start = 0;
  for (const { origins } of subject.folds) {
    const end = start + origins.length;
    const own = weightsOf(each, subject, { start, end }) ?? usual;
    const blended = own.map((weight, j) => ownShare * weight + (1 - ownShare) * usual[j]);
    weights = writeAverage(each, blended, { start: start * steps, end: end * steps }, averaged);
    start = end;
  }

  const floor = floorOf(subject);
  const forecasts = averaged.map((value) => Math.max(floor, value));
  const lowest = Math.min(subject.lowest, extentOf(forecasts).min);
  const values = Array.from(forecasts.subarray(-steps));
  const errors = errorsOn(
    scales.filter((scale) => admits(scale, lowest)),
    forecasts,
    subject,
    level,
  );
  const bandAt = (share: number): Band => {
    const { lower, upper } = errors.bandAt(share);
    // Rounding on the way to a scale and back must not put a value outside an interval of no width.
    return {
      lower: lower.map((bound, k) => Math.max(floor, Math.min(bound, values[k]))),
      upper: upper.map((bound, k) => Math.max(bound, values[k])),
    };
  };
  return {
    path: { values, ...bandAt(level), middleHalf: bandAt(0.5), validatedSteps: errors.validatedSteps },
    forecasts,
    shares: trials.map(({ member, fit }, j) => ({ member, weight: weights[j], fit })),
  };
}
