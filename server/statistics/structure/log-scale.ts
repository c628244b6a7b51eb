import { strideFor } from './arrays';

/** A few values of zero or less are faults of recording, and become missing. */
const MOST_NOT_POSITIVE = 0.002;

export function allowsLog(values: Float64Array): boolean {
  let others = 0;
  for (let t = 0; t < values.length; t++) if (values[t] <= 0) others++;
  return others <= MOST_NOT_POSITIVE * values.length;
}

export const logged = (values: Float64Array): Float64Array =>
  values.map((value) => (value > 0 ? Math.log(value) : NaN));

/** A change beyond this many typical ones is a spike or a shift, and counts for no more. */
const LARGEST_CHANGE = 5;

/**
 * The log-likelihood by which changes in proportion to the level beat changes of one size, for Laplace changes.
 * The level is read from the rows on either side, so that skewed noise alone does not speak for logs.
 */
export function evidenceForLog(values: Float64Array): number {
  const changes: number[] = [];
  const levels: number[] = [];
  for (let t = 3, stride = strideFor(values.length); t < values.length; t += stride) {
    const change = Math.abs(values[t - 1] - values[t - 2]);
    const level = (values[t] + values[t - 3]) / 2;
    if (!(change > 0 && level > 0)) continue;
    changes.push(change);
    levels.push(level);
  }
  const logScale = (sizes: number[]): number => {
    const meanWithin = (limit: number): number =>
      sizes.reduce((sum, size) => sum + Math.min(limit, size), 0) / sizes.length;
    return Math.log(meanWithin(LARGEST_CHANGE * meanWithin(LARGEST_CHANGE * meanWithin(Infinity))));
  };
  const jacobian = levels.reduce((sum, level) => sum + Math.log(level), 0);
  return (
    changes.length * (logScale(changes) - logScale(changes.map((change, k) => change / levels[k]))) -
      jacobian || 0
  );
}
