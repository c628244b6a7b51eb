import { meanOf } from '../series/arithmetic';
import { indicatorOf } from '../series/categories';
import { groupSpans, type Series } from '../series/series';
import { calendarCycles } from './calendar';
import { fenced, magnitudesOf } from './filters';
import { isSlowCycle } from './mean-parts';
import { headOf } from './sample';
import { findSeasons } from './seasons/find-seasons';
import { hasEnough, SCREEN_ROWS } from './splitter';
import { transientRows } from './transient';

/** Looks at the start of the first series for all that could hide in a series that forgets fast. */
export function mayHoldSeasonOrBurnIn(series: Series, times: Float64Array | null): boolean {
  const first = series.values.subarray(0, groupSpans(series)[0].end);
  const span = headOf(first, SCREEN_ROWS);
  const head = first.subarray(...span);
  if (!hasEnough(head)) return false;
  const cycles = calendarCycles(times && times.subarray(...span));
  // A day or a year that repeats only a few times shows only in the full search.
  if (cycles.some((cycle) => isSlowCycle(cycle, head.length)) || transientRows(head) > 0) return true;
  const values = series.levels ? indicatorOf(head, 0) : fenced(head);
  const hasSeason = (each: Float64Array): boolean => findSeasons(each, cycles).length > 0;
  return hasSeason(values) || hasSeason(magnitudesOf(values, meanOf(values)));
}
