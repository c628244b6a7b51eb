import type { Curve } from '../curve';
import { type Check, type Diagnosis, ifAbove, ifBelow, NOTHING_FOUND } from './diagnosis';
import type { Evidence, Sample } from './evidence';
import { NONSTATIONARY_D } from './persistence';

/** No model is fitted to fewer values than this. */
const FEWEST_VALUES = 12;
/** With fewer rows a lag-1 correlation of 0.3 usually goes unseen, and the band of a β curve spans most of its range. */
export const ROWS_FOR_A_CURVE = 100;
/** Twice what the check on rows asks, so that a longer series gives a curve worth having. */
const COMFORTABLE_ROWS = 200;
/** Fewer departures from the commonest value cannot show whether they cluster. */
const EVENTS_NEEDED = 15;
/** Twice what the check on forgetting asks, so that a longer run passes it. */
const COMFORTABLE_FORGETTINGS = 50;
/** A series with no more values than this switches between states, and cannot wander off. */
const FEW_STATES = 8;

export function rowsNeeded({ persistence }: Evidence): number {
  return Math.max(COMFORTABLE_ROWS, COMFORTABLE_FORGETTINGS * persistence.time);
}

export const variation: Check<Sample> = ({ n, range }) =>
  n > 1 ? { statistic: range, threshold: 0, diagnosis: range > 0 ? null : { verdict: 'constant' } } : null;

export const values: Check<Sample> = ({ n }) =>
  ifBelow(n, FEWEST_VALUES, { verdict: 'too-short', cause: 'few-rows', rowsNeeded: COMFORTABLE_ROWS });

/** Dependence shows only between rows of one group. */
export const pairs: Check<Sample> = ({ followers }) =>
  ifBelow(followers, FEWEST_VALUES - 1, {
    verdict: 'too-short',
    cause: 'no-pairs',
    rowsNeeded: COMFORTABLE_ROWS,
  });

export const events: Check<Evidence> = ({ n, scores: { events: count } }) => {
  if (n < ROWS_FOR_A_CURVE) return null;
  const rowsNeeded = (2 * n * EVENTS_NEEDED) / Math.max(1, count);
  return ifBelow(count, EVENTS_NEEDED, { verdict: 'too-short', cause: 'few-events', rowsNeeded });
};

export const rows: Check<Evidence> = (evidence) =>
  ifBelow(evidence.followers + 1, ROWS_FOR_A_CURVE, {
    verdict: 'too-short',
    cause: 'few-rows',
    rowsNeeded: rowsNeeded(evidence),
  });

function neverForgetting(evidence: Evidence): Diagnosis {
  const bounded = evidence.scores.coded.shares.length <= FEW_STATES || evidence.persistence.levelReturns;
  return bounded
    ? { verdict: 'too-short', cause: 'long-memory', rowsNeeded: rowsNeeded(evidence) }
    : { verdict: 'nonstationary', cause: 'wandering', rowsNeeded: rowsNeeded(evidence) };
}

export const unitRoot: Check<Evidence> = (evidence) => {
  const { d } = evidence.fitted.linear;
  return d > 0 ? ifAbove(d, NONSTATIONARY_D, neverForgetting(evidence)) : null;
};

export const forgetting: Check<Evidence> = (evidence) => {
  const { count, needed } = evidence.persistence.forgettings;
  return Number.isFinite(count) ? ifBelow(count, needed, neverForgetting(evidence)) : null;
};

/** The curve is zero unless some model or table beat independence. */
export const dependence: Check<Evidence> = ({ dependent, fitted }) =>
  dependent
    ? { statistic: fitted.curve.at(1), threshold: 0, diagnosis: null }
    : { ...NOTHING_FOUND, diagnosis: { verdict: 'independent' } };

/** Under fractional integration, β falls like the lag to the power 2d − 1 once it is small. */
const impliedD = (curve: Curve, lag: number): number =>
  (1 + Math.log2(curve.at(2 * lag) / curve.at(lag))) / 2;

/** A fractionally integrated model, of the levels or else of the magnitudes, beat those with short memory. */
export const longMemory: Check<Evidence> = ({ fitted, n }) =>
  fitted.longMemory
    ? {
        statistic: fitted.linear.d || impliedD(fitted.curve, n >> 2),
        threshold: 0,
        diagnosis: { verdict: 'slow' },
      }
    : NOTHING_FOUND;
