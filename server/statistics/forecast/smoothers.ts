import { copyOf, zeros } from '../numerics/small-arrays';

// Filters that look only backwards, so that a value's summary never holds what came after it.

/** The exponentially weighted mean of each value and those a whole number of periods before it. */
export function exponentialMeans(values: Float64Array, rate: number, period = 1): Float64Array {
  if (rate === 1) return values;
  const means = copyOf(values);
  for (let start = period, share = 1; start < values.length; start += period) {
    // The weights are those of the values so far, so the first is not given the weight of an endless past.
    share /= share + 1 - rate;
    for (let t = start, end = Math.min(values.length, start + period); t < end; t++)
      means[t] = means[t - period] + (values[t] - means[t - period]) * share;
  }
  return means;
}

/** The mean of the latest `width` values, or of as many as there are. */
export function trailingMeans(values: Float64Array, width: number): Float64Array {
  const means = zeros(values.length);
  for (let t = 0, sum = 0; t < values.length; t++) {
    sum += values[t] - (t < width ? 0 : values[t - width]);
    means[t] = sum / Math.min(t + 1, width);
  }
  return means;
}

/** Each value less that of `earlier` a period before it, and 0 in the first period. */
export function lessEarlier(values: Float64Array, earlier: Float64Array, period: number): Float64Array {
  const changes = zeros(values.length);
  for (let t = period; t < values.length; t++) changes[t] = values[t] - earlier[t - period];
  return changes;
}

/** How far the latest surprise carries into the next filled value. */
const CARRIED = 0.95;

/** Fills each hole with the value a period earlier, moved by the latest change over a period, which fades. */
export function withHolesFilled(observed: Float64Array, period: number): Float64Array {
  const values = copyOf(observed);
  for (let t = 0, change = 0; t < values.length; t++) {
    const earlier = t < period ? values[t - 1] : values[t - period];
    if (Number.isNaN(values[t])) {
      change *= CARRIED;
      values[t] = earlier + change;
    } else if (period > 1 && t >= period) change = values[t] - earlier;
  }
  return values;
}

/** The last position up to the origin that is a whole number of periods before the step, or failing that the origin. */
export function latestInPhase(origin: number, step: number, period: number): number {
  const position = origin + step - period * Math.ceil(step / period);
  return position < 0 ? origin : position;
}
