import { groupSpans, type Series } from '../../series/series';
import { scoresOf } from '../scores';
import { type BatchMeans, batchMeansOf } from './batch-means';

/** MSER stops where the transient sinks into the noise, which is before it has gone. */
const SAFETY_FACTOR = 1.25;

/** The rows to drop, at most about half, so that the mean of the rest is most certain (White's MSER rule). */
export function burnInRows({ means, rowsPerBatch }: BatchMeans): number {
  let best = 0;
  let bestError = Infinity;
  let sum = 0;
  let squares = 0;
  let count = 0;
  for (let batch = means.length - 1; batch >= 0; batch--) {
    if (Number.isNaN(means[batch])) continue;
    sum += means[batch];
    squares += means[batch] ** 2;
    count++;
    const error = (squares - (sum * sum) / count) / count ** 2;
    if (2 * batch > means.length || error > bestError) continue;
    best = batch;
    bestError = error;
  }
  return Math.ceil(SAFETY_FACTOR * best * rowsPerBatch);
}

/** The rows to drop from the start of each group. */
export function burnInOf(series: Series): number {
  return burnInRows(batchMeansOf(scoresOf(series).level, groupSpans(series)));
}
