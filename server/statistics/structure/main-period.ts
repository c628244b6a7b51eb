import type { Assessment } from '../assessment/assess';
import { groupSpans, longestRun, type Series } from '../series/series';
import { meanSquare } from '../series/arithmetic';
import { fenced, highPassed, magnitudesOf } from './filters';
import { calendarCycles } from './calendar';
import { findSeasons } from './seasons/find-seasons';
import type { Structure } from './structure';

/** A period read from a few cycles can be off by this share. */
const ROUGHLY = 0.08;
/** Changes over this many rows are taken for noise when a season is looked for in the spread alone. */
const NOISE_WINDOW = 32;

/** Whether `period` is `part`, or a whole multiple of it. */
function holds(period: number, part: number, tolerance: number): boolean {
  const times = Math.round(period / part);
  return times >= 1 && Math.abs(period / part - times) < tolerance;
}

/** The strongest season of the longest series, or a longer one that holds it, as the week holds the day. */
export function mainPeriod(series: Series, times: Float64Array | null): number | null {
  const { start, end } = longestRun(groupSpans(series));
  const values = fenced(series.values.subarray(start, end));
  const cycles = calendarCycles(times && times.subarray(start, end));
  const ofLevel = findSeasons(values, cycles);
  const seasons = ofLevel.length
    ? ofLevel
    : findSeasons(magnitudesOf(highPassed(values, NOISE_WINDOW)), cycles);
  if (seasons.length === 0) return null;
  const strongest = seasons.reduce((best, each) =>
    meanSquare(each.values) > meanSquare(best.values) ? each : best,
  );
  return seasons.findLast(({ cycle }) => holds(cycle.period, strongest.cycle.period, 1e-6))!.cycle.period;
}

/** The verdict reads a period from the spectrum alone. This puts the fitted season in its place: a year of 365.25 days, not 371. */
export function withFittedPeriod<A extends Assessment>(
  recorded: A,
  series: Series,
  times: Float64Array | null,
  structure: Structure | null,
): A {
  const { season: rough, diagnosis } = recorded.estimate;
  if (rough === null) return recorded;
  const periods = structure?.seasons.map(({ period }) => period) ?? [mainPeriod(series, times) ?? []].flat();
  const period = periods.find((each) => holds(each, rough, ROUGHLY)) ?? periods.at(-1);
  if (period === undefined) return recorded;
  const estimate = {
    ...recorded.estimate,
    season: period,
    diagnosis: 'period' in diagnosis ? { ...diagnosis, period } : diagnosis,
  };
  return { ...recorded, estimate };
}
