import { bisectRight } from 'd3-array';
import { once } from '../numerics/once';

/** β at every lag from 1 on. Non-increasing. */
export interface Curve {
  at(lag: number): number;
}

export const zeroCurve: Curve = { at: () => 0 };

/** Below this no block size changes, so a curve is continued rather than computed. */
const NEGLIGIBLE = 1e-7;

/** Every lag to 32, then eight to each doubling. Steps are powers of two, so matrix powers come by squaring. */
export function nextLag(lag: number): number {
  return lag < 32 ? lag + 1 : lag + 2 ** (Math.floor(Math.log2(lag)) - 3);
}

type Tail = 'exponential' | 'polynomial';

/** Straight lines through the logarithms of the values, continued beyond the last. Only that one may be 0. */
export function interpolated(lags: number[], values: number[], tail: Tail = 'exponential'): Curve {
  if (lags.length < 2) return { at: () => values[0] };
  const scale = tail === 'polynomial' ? Math.log : (lag: number): number => lag;
  return {
    at(lag) {
      const i = Math.min(bisectRight(lags, lag), lags.length - 1) - 1;
      const share = (scale(lag) - scale(lags[i])) / (scale(lags[i + 1]) - scale(lags[i]));
      return values[i] * (values[i + 1] / values[i]) ** share;
    },
  };
}

/** Calls `betaAt` at the lags of `next`, in order, and interpolates between and beyond them. */
export function tabulateCurve(
  betaAt: (lag: number) => number,
  lastLag: number,
  tail: Tail = 'exponential',
  next = nextLag,
): Curve {
  const lags: number[] = [];
  const values: number[] = [];
  for (let lag = 1, beta = 1; beta > NEGLIGIBLE && (lag <= lastLag || lag <= 2); lag = next(lag)) {
    beta = Math.max(0, Math.min(beta, betaAt(lag)));
    lags.push(lag);
    values.push(beta);
  }
  return lags.length < 2 ? zeroCurve : interpolated(lags, values, tail);
}

/** A curve that is not made until it is first read. */
export function deferred(make: () => Curve): Curve {
  const made = once(make);
  return { at: (lag) => made().at(lag) };
}

export function endingAt(curve: Curve, lastLag: number): Curve {
  return lastLag === Infinity ? curve : { at: (lag) => (lag <= lastLag ? curve.at(lag) : 0) };
}

export function highestOf(curves: Curve[]): Curve {
  return curves.length === 1 ? curves[0] : { at: (lag) => Math.max(...curves.map((curve) => curve.at(lag))) };
}

/** The smallest lag that passes a test which all later lags pass too, or `limit` if none below it does. */
export function firstLagWhere(passes: (lag: number) => boolean, limit: number): number {
  let low = 1;
  let high = Math.max(1, limit);
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (passes(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}
