import { summarise } from '../numerics/summary';
import { meanOf } from '../series/arithmetic';
import { batchMeans } from '../series/batches';
import { bridged } from './filters';

const BATCHES = 512;
/** In standard deviations of the settled batches: how far out the start lies, and where it counts as having arrived. */
const DISTANCE = { start: 5, arrived: 1 };
const LONGEST_SHARE = 1 / 3;
/** The last third of a burn-in is at most this share as far out as the first. A level that holds and then jumps is a shift. */
const CLOSING = 0.5;
/** What is left on arrival takes about half as long again to fade. */
const FADING = 1.5;

/**
 * The rows in which the series comes in from far outside the range of its second half, or 0. This tells whether
 * there is a burn-in at all. The verdict's MSER rule measures one that is known of, and finds one in any series.
 */
export function transientRows(values: Float64Array): number {
  const width = Math.ceil(values.length / BATCHES);
  const means = bridged(batchMeans(values, width));
  const { mean, sd } = summarise(means.subarray(means.length >> 1));
  const side = Math.sign(means[0] - mean);
  const distances = means.map((value) => (side * (value - mean)) / sd);
  const arrival = distances.findIndex((distance) => distance < DISTANCE.arrived);
  if (!(distances[0] > DISTANCE.start) || arrival < 2 || arrival > LONGEST_SHARE * means.length) return 0;
  const third = Math.max(1, Math.floor(arrival / 3));
  const closes =
    meanOf(distances.subarray(arrival - third, arrival)) < CLOSING * meanOf(distances.subarray(0, third));
  return closes ? Math.ceil(FADING * arrival * width) : 0;
}
