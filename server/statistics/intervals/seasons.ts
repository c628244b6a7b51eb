import { sort } from 'd3-array';
import { extentOf } from '../numerics/survey';
import { minus } from '../series/arithmetic';
import { batchMeans } from '../series/batches';
import type { DatedSeries } from '../series/panel';
import { groupSpans, type Run, unbrokenSeries } from '../series/series';
import { calendarCycles } from '../structure/calendar';
import { withoutSeasons } from '../structure/decompose';
import { fenced } from '../structure/filters';
import { findSeasons } from '../structure/seasons/find-seasons';

interface Deseasoned {
  series: DatedSeries;
  /** Periods, in rows. */
  seasons: number[];
}

const FEWEST_VALUES = 24;
/** A calendar cycle that repeats less often has to be fitted beside the trend or slow noise that it could pass for. */
const FEW_CYCLES = 8;
/** A season that matters to a panel's total shows in one of its longest series. */
const GROUPS_SCREENED = 3;

function hasSpread(values: Float64Array): boolean {
  const { count, min, max } = extentOf(values);
  return count >= FEWEST_VALUES && min < max;
}

/** A long series is first screened by this many of its rows, and by as many batch means. */
const SCREEN_ROWS = 8000;

function mayHaveSeason(values: Float64Array): boolean {
  if (values.length <= 4 * SCREEN_ROWS) return true;
  const excerpts = [
    values.subarray(-SCREEN_ROWS),
    batchMeans(values, Math.ceil(values.length / SCREEN_ROWS)),
  ];
  return excerpts.some((excerpt) => hasSpread(excerpt) && findSeasons(fenced(excerpt), []).length > 0);
}

function withoutOwnSeasons(
  values: Float64Array,
  times?: Float64Array,
): { values: Float64Array; seasons: number[] } {
  if (!hasSpread(values)) return { values, seasons: [] };
  const cycles = times ? calendarCycles(times) : [];
  if (cycles.some(({ period }) => values.length < FEW_CYCLES * period)) {
    const { series, structure } = withoutSeasons(unbrokenSeries(values), times);
    return { values: series.values, seasons: structure.seasons.map(({ period }) => period) };
  }
  const found = mayHaveSeason(values) ? findSeasons(fenced(values), cycles) : [];
  return {
    values: found.length ? minus(values, ...found.map((season) => season.values)) : values,
    seasons: found.map(({ cycle }) => cycle.period),
  };
}

/** A steady cycle is known in advance, so it is no part of the noise. Its changes from year to year are. */
export function deseasoned(series: DatedSeries, times?: Float64Array | null): Deseasoned {
  const adjust = ({ start, end }: Run): ReturnType<typeof withoutOwnSeasons> =>
    withoutOwnSeasons(series.values.subarray(start, end), times?.subarray(start, end));
  const spans = sort(groupSpans(series), ({ start, end }) => start - end);
  const screened = spans.slice(0, GROUPS_SCREENED).map(adjust);
  const seasons = screened.find((group) => group.seasons.length > 0)?.seasons;
  if (!seasons) return { series, seasons: [] };
  const values = series.values.slice();
  for (const [k, span] of spans.entries()) values.set((screened[k] ?? adjust(span)).values, span.start);
  return { series: { ...series, values }, seasons };
}

/** The seasons are sought in the residuals of the statistic's own fit, since a large step rings like a cycle. */
export function deseasonedBy(
  series: DatedSeries,
  residuals: Float64Array,
  times?: Float64Array | null,
): Deseasoned {
  const { series: rest, seasons } = deseasoned({ ...series, values: residuals }, times);
  if (seasons.length === 0) return { series, seasons };
  return { series: { ...series, values: minus(series.values, minus(residuals, rest.values)) }, seasons };
}
