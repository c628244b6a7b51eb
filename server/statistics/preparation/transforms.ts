import { DataError } from '../data-error';
import type { Span } from '../numerics/span';
import { countPresent, groupSpans, type Series } from '../series/series';
import { withoutLine } from './detrend';

/** A few values of zero or less are faults of recording. More than this share, and the series is no price. */
export const MOST_NOT_POSITIVE = 0.1;

/** Keeps 30 bits (Veltkamp's split), so that equal changes stay equal: 0.3 − 0.2 is not 0.2 − 0.1 in binary. */
function withoutRoundingError(value: number): number {
  const spread = value * (2 ** 23 + 1);
  return spread - (spread - value);
}

/** The first value of a run has nothing before it, and becomes missing. */
function changes({ values, runs }: Series, change: (now: number, before: number) => number): Float64Array {
  const result = new Float64Array(values.length).fill(NaN);
  for (const { start, end } of runs) {
    for (let t = start + 1; t < end; t++) result[t] = withoutRoundingError(change(values[t], values[t - 1]));
  }
  return result;
}

export function differences(series: Series): Float64Array {
  return changes(series, (now, before) => now - before);
}

export function logReturns(series: Series): { values: Float64Array; notPositive: number } {
  const notPositive = series.values.reduce((count, value) => count + Number(value <= 0), 0);
  if (notPositive > MOST_NOT_POSITIVE * countPresent(series)) {
    throw new DataError(
      `Log returns need positive values, and ${notPositive} of these are not. Use differences.`,
      'transforms',
    );
  }
  const values = changes(series, (now, before) => (now > 0 && before > 0 ? Math.log(now / before) : NaN));
  return { values, notPositive };
}

function withinEach(
  spans: Span[],
  values: Float64Array,
  change: (values: Float64Array) => Float64Array,
): Float64Array {
  const result = new Float64Array(values.length);
  for (const { start, end } of spans) result.set(change(values.subarray(start, end)), start);
  return result;
}

export function detrended(series: Series): Float64Array {
  return withinEach(groupSpans(series), series.values, withoutLine);
}

export function afterBurnIn(series: Series, rows: number): Float64Array {
  return withinEach(groupSpans(series), series.values, (chain) => chain.slice().fill(NaN, 0, rows));
}
