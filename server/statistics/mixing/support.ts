import type { Candidate } from './candidate';
import { type Coded, excerpt } from './coded';
import { countDependence, type Counts } from './counting/count-lags';
import { countedCurve, countingError, debiased, lowerBoundCurve } from './counting/counted-curve';
import type { Count } from './counting/counter';
import { SCREENING_ROWS } from './counting/features';
import { type Curve, deferred, zeroCurve } from './curve';

/** What counting on held-out rows says of a fitted curve. The band and the account of the method rest on it. */
export interface Support {
  /** β is at least this whatever the process, with 95% confidence at each lag. */
  lowerBound: Curve;
  /** The counts' own estimate of β, and its standard error. */
  counted: Curve;
  standardError(lag: number): number;
  /** A Gaussian linear model left residuals that nothing predicts. */
  gaussian: boolean;
  /** The counts show more than any model that was left. */
  missed: boolean;
  /** The likeliest model, if it claimed far more than the counts show and was set aside. */
  refuted: string | null;
}

export const NO_SUPPORT: Support = {
  lowerBound: zeroCurve,
  counted: zeroCurve,
  standardError: () => 0,
  gaussian: false,
  missed: false,
  refuted: null,
};

/**
 * A count shows more than a curve if it is above it by this factor and these standard errors. Few are needed,
 * since both come from the same rows and so err together. At far lags they do so less.
 */
const EXCESS = { factor: 1.02, errors: (lag: number): number => 1.4 + 0.3 * Math.log(lag) };
/** The standard errors by which that count must stand above 0: more where no model found anything. */
const CLEAR_ERRORS = { besideModel: 3, alone: 4 };
/**
 * Counting finds at least these shares of a true model's β, give or take these standard errors. Beyond lag 1 it
 * can lose much: the features are chosen for that lag, and a slow part of the series goes into its mean.
 */
const SHORTFALL = { first: 0.7, later: 1 / 3, errors: 2.5 };

/** Whether the counts find dependence that the curve leaves out. */
function showMoreThan(counts: Count[], curve: Curve): boolean {
  const clear = curve.at(1) > 0 ? CLEAR_ERRORS.besideModel : CLEAR_ERRORS.alone;
  const exceeds = (count: Count): boolean =>
    count.heldOut > clear * count.standardError &&
    debiased(count) > EXCESS.factor * curve.at(count.lag) + EXCESS.errors(count.lag) * count.standardError;
  return counts.some(exceeds);
}

/** Compares the counts with the models' curve. An excess in an excerpt is checked on more rows before it is believed. */
export function supportFor(counted: Counts, curve: Curve): Support {
  const suspect = counted.significant && showMoreThan(counted.counts, curve);
  const counts = suspect ? counted.onMoreRows() : counted.counts;
  return {
    ...NO_SUPPORT,
    counted: countedCurve(counts, counted.twoValued),
    lowerBound: lowerBoundCurve(counts),
    standardError: countingError(counts),
    missed: suspect && showMoreThan(counts, curve),
  };
}

/** Where a screen has already borne the model out, counting waits until the lower bound is asked for. */
export function deferredSupport(coded: Coded, claim: Curve): Support {
  const rows = excerpt(coded, SCREENING_ROWS);
  const lowerBound = deferred(() => lowerBoundCurve(countDependence(rows, claim, true)?.counts ?? []));
  return { ...NO_SUPPORT, gaussian: true, lowerBound };
}

/** Whether the model claims far more than the counts find. */
export function refute({ counts: [first, ...later], unbroken }: Counts, model: Candidate): boolean {
  // The features take the values to have an order, so they can miss what such a model finds.
  if (model.ofSeparateValues) return false;
  const below = (found: number, share: number, { lag, standardError }: Count): boolean =>
    found + SHORTFALL.errors * standardError < share * unbroken ** 2 * model.curve().at(lag);
  return (
    below(debiased(first), SHORTFALL.first, first) ||
    // Long memory lies mostly in that mean.
    (!model.longMemory && later.some((count) => below(count.inSample, SHORTFALL.later, count)))
  );
}
