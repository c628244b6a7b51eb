import { despiked, prewhitened } from '../filters';
import { type Peak, periodogramOf } from './periodogram';

/** The chance that noise gives a line at any frequency. */
const FALSE_ALARM = 0.005;
/** The median of the tapered ordinates around a peak is as steady as the mean of this many independent ones. */
const BACKGROUND_PAIRS = 16;
const MOST_LINES = 200;

/** The lines that are worth a closer look, highest first. */
export function linesOf(values: Float64Array): Peak[] {
  const threshold =
    BACKGROUND_PAIRS * Math.expm1(Math.log(values.length / 2 / FALSE_ALARM) / BACKGROUND_PAIRS);
  // Taking out the lag-1 correlation keeps slow movements from leaking into every frequency.
  const { peaks } = periodogramOf(prewhitened(despiked(values)), threshold);
  return peaks.sort((a, b) => b.ratio - a.ratio).slice(0, MOST_LINES);
}
