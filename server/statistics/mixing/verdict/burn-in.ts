import { FAR_START, farthestStart } from '../../chains/far-start';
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

/** Chains that start on opposite sides cancel in the level, so their magnitudes are asked too. */
export function burnInFrom(series: Series, levels: BatchMeans, magnitudes?: BatchMeans): number {
  const start = farthestStart(series);
  return Math.max(
    burnInRows(levels),
    magnitudes && series.chains ? burnInRows(magnitudes) : 0,
    start && start.distance > FAR_START ? Math.ceil(SAFETY_FACTOR * start.rows) : 0,
  );
}

/** The rows to drop from the start of each group. */
export function burnInOf(series: Series): number {
  const { level, magnitude } = scoresOf(series);
  const groups = groupSpans(series);
  return burnInFrom(series, batchMeansOf(level, groups), batchMeansOf(magnitude, groups));
}
