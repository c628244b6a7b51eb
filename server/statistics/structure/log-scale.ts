import { summarise } from '../numerics/summary';
import { strideFor } from './sample';

/** Logs that nobody asked for may turn this share of the values, those of zero or less, into missing ones. */
const MOST_LOST = 0.002;

export function allowsLog(values: Float64Array, share = MOST_LOST): boolean {
  let others = 0;
  for (let t = 0; t < values.length; t++) if (values[t] <= 0) others++;
  return others <= share * values.length;
}

export const logged = (values: Float64Array): Float64Array =>
  values.map((value) => (value > 0 ? Math.log(value) : NaN));

/** A change beyond this many typical ones is a spike or a shift, and counts for no more. */
const LARGEST_CHANGE = 5;

/** How the size of the changes follows the level. */
export interface LogEvidence {
  /** The log-likelihood by which changes in proportion to the level beat changes of one size. */
  gain: number;
  /** The power of the level that they follow: 0 for one size, 1 for proportion. */
  power: number;
}

/** For Laplace changes. The level is read from the rows on either side, so that skewed noise alone does not speak for logs. */
function evidenceWithin(values: Float64Array, changeAt: (t: number) => number, reach: number): LogEvidence {
  const changes: number[] = [];
  const logLevels: number[] = [];
  for (let t = reach + 1, stride = strideFor(values.length); t + reach < values.length; t += stride) {
    const change = Math.abs(changeAt(t));
    let level = 0;
    for (let k = 1; k <= reach; k++) level += values[t + k] + values[t - 1 - k];
    if (!(change > 0 && level > 0)) continue;
    changes.push(change);
    logLevels.push(Math.log(level));
  }
  const logScale = (sizes: number[]): number => {
    const meanWithin = (limit: number): number =>
      sizes.reduce((sum, size) => sum + Math.min(limit, size), 0) / sizes.length;
    return Math.log(meanWithin(LARGEST_CHANGE * meanWithin(LARGEST_CHANGE * meanWithin(Infinity))));
  };
  const { mean, sd } = summarise(Float64Array.from(logLevels));
  const perRow =
    logScale(changes) - logScale(changes.map((change, k) => change / Math.exp(logLevels[k]))) - mean;
  return { gain: changes.length * perRow || 0, power: 0.5 + perRow / sd ** 2 || 0 };
}

/** One row to each side follows a short season, and several are steadier under heavy noise. */
const REACHES = [1, 6];

export function evidenceForLog(
  values: Float64Array,
  changeAt = (t: number): number => values[t] - values[t - 1],
): LogEvidence {
  return REACHES.map((reach) => evidenceWithin(values, changeAt, reach)).reduce((best, each) =>
    each.gain > best.gain ? each : best,
  );
}
