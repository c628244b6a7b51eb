import { indicatorOf } from './categories';
import type { Series } from './series';

/** Rarer categories hold too few rows to decide a figure. */
const INDICATORS = 4;

/** Categories have no order, so means are taken of whether each of the commonest holds. */
export function asNumbers(series: Series): Series[] {
  if (!series.levels || series.levels.length <= 2) return [series];
  const counts = series.levels.map((_, level) => ({ level, count: 0 }));
  for (const value of series.values) if (value >= 0) counts[value].count++;
  return counts
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, INDICATORS)
    .map(({ level }) => ({
      ...series,
      levels: undefined,
      values: indicatorOf(series.values, level),
    }));
}
