import { DataError } from '../data-error';
import { groupSpans, type Series } from '../series/series';
import { meanOf, minus } from '../series/arithmetic';
import { fenced, highPassed } from '../structure/filters';
import { calendarCycles } from '../structure/calendar';
import { goodnessOf } from '../structure/goodness';
import { mainPeriod } from '../structure/main-period';
import { type Cycle, cycleOfPeriod } from '../structure/seasons/cycle';
import { imposedSeasons, refitted } from '../structure/seasons/find-seasons';
import { findSpread } from '../structure/spread';
import { sameSeason } from '../structure/structure';

/** Takes out the season, and evens out the spread where that follows the season too. A trend stays. */
function withoutSeason(values: Float64Array, cycle: Cycle): Float64Array {
  const tame = fenced(values);
  const [season] = refitted(tame, imposedSeasons(tame, [cycle]));
  const rest = minus(values, season.values);
  if (goodnessOf(values, rest, [season]).exact) {
    const mean = meanOf(rest);
    return rest.map((value) => mean + 0 * value);
  }
  const noise = highPassed(rest, cycle.period);
  const spread = findSpread(noise, [cycle])?.values;
  return spread ? rest.map((value, t) => value + (noise[t] / spread[t] - noise[t] || 0)) : rest;
}

export function periodToRemove(series: Series, times: Float64Array | null): number {
  const period = mainPeriod(series, times);
  if (period) return period;
  throw new DataError('No season was found. Give its length in rows.', 'periods');
}

/**
 * Dates keep the phase of a calendar's season across a long hole. Any other is fitted run by run, and a run of
 * under two cycles, which cannot show it, becomes missing.
 */
export function deseasoned(series: Series, period: number, times: Float64Array | null): Float64Array {
  const values = new Float64Array(series.values.length).fill(NaN);
  for (const group of groupSpans(series)) {
    const cycles = calendarCycles(times && times.subarray(group.start, group.end));
    const dated = cycles.find((cycle) => sameSeason(cycle, { period, calendar: null }));
    const spans = dated ? [group] : series.runs.filter((run) => run.group === group.group);
    for (const { start, end } of spans.filter((span) => span.end - span.start >= 2 * period))
      values.set(
        withoutSeason(series.values.subarray(start, end), dated ?? cycleOfPeriod(period, end - start)),
        start,
      );
  }
  return values;
}
