import type { Correlogram } from './burg';
import type { LinearModel } from './linear-model';

export const MAX_MA_ORDER = 32;
/** The search for an MA order is lenient, since the order must then win on likelihood; ending a curve is not. */
const ERRORS = { forOrder: 2.8, forReach: 3.3 };
/** The search for an MA order ends after this many lags within the noise, which spans a year of months. */
const QUIET_LAGS = 13;
/** Shorter autoregressions are taken at their word. */
const LONG_AR_ORDER = 8;
/** Correlations are strong above this inflation of Bartlett's variance, and are a trend's if it leaves so few rows' worth. */
const CLEAR = { leastInflation: 1.4, leastRows: 90 };
/** The last correlations of a moving average fade into the noise before they end. */
const FADING = 1.25;

/** The last lag whose correlation stands out from Bartlett's noise before `quietLags` that do not, and that noise's inflation. */
function bartlettCutOff(
  { correlations, n }: Correlogram,
  errors: number,
  quietLags: number,
  maxLag: number,
): { last: number; inflation: number } {
  const cutOff = { last: 0, inflation: 1 };
  let squares = 1;
  for (let lag = 1; lag <= Math.min(maxLag, cutOff.last + quietLags); lag++) {
    const standsOut = Math.abs(correlations[lag]) > errors * Math.sqrt(squares / n);
    squares += 2 * correlations[lag] ** 2;
    if (standsOut) Object.assign(cutOff, { last: lag, inflation: squares });
  }
  return cutOff;
}

/** The order of moving average that the correlations suggest, or 0 if they go on beyond any that is fitted. */
export function suggestedOrder(correlogram: Correlogram): number {
  const maxLag = Math.min(MAX_MA_ORDER + QUIET_LAGS, (correlogram.correlations.length - 1) / 2);
  const { last } = bartlettCutOff(correlogram, ERRORS.forOrder, QUIET_LAGS, maxLag);
  return last <= MAX_MA_ORDER ? last : 0;
}

/**
 * A rolling mean has no inverse, so a long autoregression fits it best, and then carries its dependence far on.
 * Where strong correlations stop dead within that order, this is the lag at which they do; otherwise Infinity.
 */
export function movingAverageReach({ ar, d }: LinearModel, correlogram: Correlogram): number {
  const maxLag = 3 * ar.length - 1;
  if (d || ar.length < LONG_AR_ORDER || correlogram.correlations.length <= maxLag) return Infinity;
  const { last, inflation } = bartlettCutOff(correlogram, ERRORS.forReach, Infinity, maxLag);
  const clear = inflation > CLEAR.leastInflation && correlogram.n / inflation > CLEAR.leastRows;
  return clear && last <= ar.length ? Math.ceil(FADING * last) : Infinity;
}
