import tCdf from '@stdlib/stats-base-dists-t-cdf';
import type { Expansion } from './expansion';
import { marginOf, type StandardError } from './standard-error';

export interface Bounds {
  lower: number;
  upper: number;
  standardError: number;
  /** Two-sided, for the hypothesis that the statistic is 0. Null where that is no natural hypothesis. */
  pValue: number | null;
}

/**
 * A skewed sample that lacks its rare large values has too low an estimate and too small a standard error at once
 * (Johnson 1978). So the log of the margin moves by these multiples of the skewness, towards the tail and away.
 */
const STRETCH = { towards: 0.7, away: 0.5 };

function errorOnSide(error: StandardError, side: number): StandardError {
  const lean = side * (error.skewness ?? 0);
  const stretch = Math.exp(lean * (lean > 0 ? STRETCH.towards : STRETCH.away));
  return { ...error, standardError: error.standardError * stretch };
}

function pValueOf(shiftToZero: number, error: StandardError): number {
  if (shiftToZero === 0) return 1;
  const { standardError, degreesOfFreedom } = errorOnSide(error, Math.sign(shiftToZero));
  return standardError === 0 ? 0 : 2 * tCdf(-Math.abs(shiftToZero) / standardError, degreesOfFreedom);
}

/** The interval leaves 0 out exactly when the p-value is below 1 − level. */
export function boundsOf(
  { valueAt, slope, shiftToZero }: Expansion,
  error: StandardError,
  level: number,
): Bounds {
  const [lower, upper] = [-1, 1].map((side) => valueAt(side * marginOf(errorOnSide(error, side), level)));
  const { standardError } = error;
  const reach = 2 * standardError;
  return {
    lower,
    upper,
    standardError: slope === undefined ? (valueAt(reach) - valueAt(-reach)) / 4 : slope * standardError,
    pValue: shiftToZero === undefined ? null : pValueOf(shiftToZero, error),
  };
}

/** Bounds that hold under either of two accounts of the data. */
export function spanning(a: Bounds, b: Bounds): Bounds {
  const disagree = (a.lower + a.upper) * (b.lower + b.upper) < 0;
  return {
    lower: Math.min(a.lower, b.lower),
    upper: Math.max(a.upper, b.upper),
    standardError: Math.max(a.standardError, b.standardError),
    pValue: a.pValue === null || b.pValue === null ? null : disagree ? 1 : Math.max(a.pValue, b.pValue),
  };
}
