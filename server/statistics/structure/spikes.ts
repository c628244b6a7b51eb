import { clamped, sampleOf, sortedSample } from './arrays';

/** Four standard deviations of normal noise, in mean absolute deviations. */
const OUTLYING = 5;
/** The share of values at each end that may be wild without moving the fences. */
const WILD_SHARE = 0.005;

/** The size beyond which a residual is a spike. The mean is used since the median of a zero-heavy column is 0. */
export function spikeLimit(residuals: Float64Array): number {
  const sample = sampleOf(residuals);
  const limitWithin = (limit: number): number => {
    let sum = 0;
    for (let k = 0; k < sample.length; k++) sum += clamped(Math.abs(sample[k]), 0, limit);
    return (OUTLYING * sum) / sample.length;
  };
  return limitWithin(limitWithin(Infinity)) || Infinity;
}

/** Values that lie further from the bulk than the bulk is wide are moved in to that distance. */
export function fenced(values: Float64Array): Float64Array {
  const sample = sortedSample(values);
  const wild = Math.ceil(WILD_SHARE * sample.length);
  const low = sample[wild];
  const high = sample[sample.length - 1 - wild];
  if (!(high > low)) return values;
  const within = new Float64Array(values.length);
  for (let t = 0; t < values.length; t++) within[t] = clamped(values[t], 2 * low - high, 2 * high - low);
  return within;
}

function medianOfFive(a: number, b: number, c: number, d: number, e: number): number {
  const low = Math.max(Math.min(a, b), Math.min(c, d));
  const high = Math.min(Math.max(a, b), Math.max(c, d));
  return Math.max(Math.min(low, high), Math.min(Math.max(low, high), e));
}

/** Hampel's filter: each value is kept within reach of the median of its five neighbours, so steps stay sharp. */
export function despiked(values: Float64Array): Float64Array {
  const n = values.length;
  const departures = new Float64Array(n);
  for (let t = 0; t < n; t++) {
    const centre = Math.max(2, Math.min(n - 3, t));
    const median = medianOfFive(
      values[centre - 2],
      values[centre - 1],
      values[centre],
      values[centre + 1],
      values[centre + 2],
    );
    departures[t] = values[t] - median;
  }
  // A value is often its own median, which makes the departures look smaller than the noise.
  const limit = 1.5 * spikeLimit(departures);
  for (let t = 0; t < n; t++) {
    const excess = Math.abs(departures[t]) - limit;
    departures[t] = excess > 0 ? values[t] - Math.sign(departures[t]) * excess : values[t];
  }
  return departures;
}
