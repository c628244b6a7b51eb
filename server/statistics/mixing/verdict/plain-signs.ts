import { groupSpans, type Series } from '../../series/series';
import { scoresOf } from '../scores';
import { batchMeansOf } from './batch-means';
import { findDrift } from './drift';
import { smoothSeason } from './season';

/** In a shorter series the whole verdict costs little more than these signs. */
const LONG_SERIES = 50_000;

/** Whether one long series shows, before any model of it is fitted, a drift or a cycle that leaves it without sizes. */
export function plainlyDriftsOrCycles(series: Series): boolean {
  const groups = groupSpans(series);
  if (series.values.length < LONG_SERIES || groups.length > 1) return false;
  const { level } = scoresOf(series);
  const batches = batchMeansOf(level, groups);
  return Boolean(findDrift(batches)?.decisive || smoothSeason(level, batches)?.steady);
}
