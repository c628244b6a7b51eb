import type { Curve } from './curve';
import type { LagBound } from './contingency-tables';

/**
 * The lowest non-increasing curve through the readings, continued by an exponential. Its rate is that of the
 * readings themselves, but fast enough to halve within the span they cover, since nothing was seen later.
 */
export function curveThrough(readings: LagBound[]): Curve {
  const peaks = readings.filter(({ beta }, i) => readings.slice(i + 1).every((later) => later.beta < beta));
  const last = peaks[peaks.length - 1];
  const earlier = peaks.find(({ lag }) => lag >= last.lag / 4 && lag < last.lag) ?? peaks[0];
  const seenRate = Math.log(earlier.beta / last.beta) / (last.lag - earlier.lag);
  const rate = Math.max(seenRate || 2 / last.lag, 1 / last.lag);
  return {
    at: (lag) =>
      peaks.find((peak) => peak.lag >= lag)?.beta ?? last.beta * Math.exp(-rate * (lag - last.lag)),
  };
}
