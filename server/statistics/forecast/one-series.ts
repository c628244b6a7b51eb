import { cumsum, pairs } from 'd3-array';
import type { Span } from '../numerics/span';
import { extentOf } from '../numerics/survey';
import { meanForecasts, naiveForecasts } from './baselines';
import type { Candidate } from './candidates';
import { type Band, errorsOn } from './intervals';
import { admits, type Scale } from './scales';
import type { Subject } from './subject';
import type { Task } from './task';
import { type Fit, type Member, type SharedModels, type Trial, tryOut } from './trial';
import { normalised, weightsOf, withoutLightest } from './weights';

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
  shared: Map<Candidate, SharedModels>;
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

/** The members' weights at the origins of one fold. */
interface Weighting {
  origins: Span;
  weights: number[];
}

/** A fold is averaged with weights from the other folds, or its errors would flatter the average. */
function weightingsOf(trials: Trial[], subject: Subject, { prior }: Common): Weighting[] {
  const each = trials.map(({ forecasts }) => forecasts);
  const usual = normalised(trials.map(({ member }) => (prior?.get(member) ?? 0) + Number.EPSILON));
  const separate = subject.separateForecasts;
  const ownShare = prior ? separate / (separate + PRIOR_FORECASTS) : 1;
  return pairs([0, ...cumsum(subject.folds, ({ origins }) => origins.length)], (start, end) => {
    const own = weightsOf(each, subject, { start, end }) ?? usual;
    const blended = own.map((weight, j) => ownShare * weight + (1 - ownShare) * usual[j]);
    return { origins: { start, end }, weights: withoutLightest(blended) };
  });
}

/** Only the members that get a weight are fitted to all rows. If one cannot be, the others are weighed again. */
function averageOf(trials: Trial[], subject: Subject, common: Common): Omit<SeriesForecast, 'path'> {
  const weightings = weightingsOf(trials, subject, common);
  const { weights: last } = weightings.at(-1)!;
  const fits = trials.map(({ finish }, j) => (last[j] > 0 ? finish?.() : undefined));
  const finished = trials.filter((_, j) => fits[j] !== null);
  if (finished.length < trials.length) return averageOf(finished, subject, common);

  const { steps } = common.task;
  const forecasts = new Float64Array(subject.outcomes.length);
  for (const { origins, weights } of weightings) {
    for (const [j, { forecasts: own }] of trials.entries()) {
      if (weights[j] === 0) continue;
      for (let i = origins.start * steps; i < origins.end * steps; i++) forecasts[i] += weights[j] * own[i];
    }
  }
  return {
    forecasts,
    shares: trials.map(({ member }, j) => ({ member, weight: last[j], fit: fits[j] ?? undefined })),
  };
}

export function forecastOne(subject: Subject, common: Common): SeriesForecast {
  const { task, scales } = common;
  const { steps, level } = task;
  const { forecasts, shares } = averageOf(trialsOn(subject, common), subject, common);
  const floor = floorOf(subject);
  for (let i = 0; i < forecasts.length; i++) if (forecasts[i] < floor) forecasts[i] = floor;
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
    shares,
  };
}
