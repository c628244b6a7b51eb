import { DataError } from '../data-error';
import { MOST_NOT_POSITIVE } from '../preparation/transforms';
import { extentOf } from '../numerics/summary';
import { indicatorOf } from '../series/categories';
import { excerptRuns } from '../series/excerpt';
import { groupSpans, longestRun, type Run, type Series, unbrokenSeries } from '../series/series';
import { batchMeans, headOf, meanOf, minus } from './arrays';
import { transientRows } from './burn-in';
import { calendarCycles } from './calendar';
import { cyclesToTry } from './cycles-to-try';
import { allowsLog } from './log-scale';
import { isSlowCycle, meanParts } from './mean-parts';
import { findSeasons } from './seasons/find-seasons';
import { fenced, magnitudesOf } from './spikes';
import type { Split } from './split';
import { splitCategories } from './split-categories';
import { splitNumbers, structureOf } from './split-numbers';
import { NO_STRUCTURE, type Structure, type StructureChoices, unionOf } from './structure';

export interface DecomposeOptions {
  /** Milliseconds since 1970 at each position, NaN in holes. */
  times?: Float64Array | null;
  choices?: StructureChoices;
}

export interface Decomposition {
  /** All that was removed from any group. */
  structure: Structure;
  /** Of each group in turn. Null where nothing was removed. */
  splits: (Split | null)[];
  groups: Structure[];
  remainder: Series;
}

/** With fewer values nothing can be told from noise. */
export const FEWEST_VALUES = 24;
/** Beyond this, or its inverse, sums of squares would overflow or vanish. */
const WIDEST_RANGE = 1e140;
/** A longer series is first screened by a stretch of this many rows, and by as many batch means. */
const SCREEN_ROWS = 5400;
/** A panel is screened by this many of its series. Chance finds something in one of twenty, so more must show it. */
const PANEL_SCREEN = { series: 24, share: 0.2 };

export const choosesAnything = (choices: StructureChoices): boolean =>
  Object.values(choices).some((choice) => choice !== undefined);

function hasEnough(values: Float64Array, burnIn = 0): boolean {
  const { count, min, max } = extentOf(values.subarray(burnIn));
  return count >= FEWEST_VALUES && max - min > 1 / WIDEST_RANGE && max - min < WIDEST_RANGE;
}

function mayHoldStructure({ values, levels }: Series, times: Float64Array | null): boolean {
  if (values.length <= 6 * SCREEN_ROWS) return true;
  const head = headOf(values, SCREEN_ROWS);
  const shows = (excerpt: Series, its: Float64Array | null): boolean =>
    splitOne(excerpt, its, {}, 0) !== null;
  const start = values.subarray(...head);
  const dates = times && times.subarray(...head);
  // The calendar's seasons are the commonest structure, and the quickest to see.
  const seasonal =
    !levels &&
    dates &&
    hasEnough(start) &&
    findSeasons(fenced(start), calendarCycles(dates), false).length > 0;
  return (
    seasonal ||
    shows({ ...unbrokenSeries(start), levels }, dates) ||
    shows(unbrokenSeries(batchMeans(fenced(values), Math.ceil(values.length / SCREEN_ROWS))), null)
  );
}

function splitOne(
  series: Series,
  times: Float64Array | null,
  choices: StructureChoices,
  seed: number,
): Split | null {
  if (!hasEnough(series.values, choices.burnIn)) return null;
  if (!choosesAnything(choices) && !mayHoldStructure(series, times)) return null;
  const cycles = cyclesToTry(series.values.length, times, choices);
  return (series.levels ? splitCategories : splitNumbers)(series, cycles, choices, seed);
}

function splitsOfGroups(
  series: Series,
  spans: Run[],
  { times = null, choices = {} }: DecomposeOptions,
): (Split | null)[] {
  const splitOf = (k: number, chosen: StructureChoices): Split | null => {
    const { start, end } = spans[k];
    const group = {
      values: series.values.subarray(start, end),
      runs: excerptRuns(series.runs, [spans[k]]),
      levels: series.levels,
    };
    return splitOne(group, times && times.subarray(start, end), chosen, k + 1);
  };
  const stride = Math.ceil(spans.length / PANEL_SCREEN.series);
  const screened = spans.flatMap((_, k) => (k % stride ? [] : [splitOf(k, choices)]));
  const shareWith = (has: (split: Split) => boolean): number =>
    screened.filter((split) => split && has(split)).length / screened.length;
  if (shareWith(() => true) < PANEL_SCREEN.share) return spans.map(() => null);
  // A short walk often passes for a trend. Among walks it is one too.
  const walks = choices.trend === undefined && shareWith(({ structure }) => structure.differenced) > 0.5;
  return spans.map((_, k) => {
    const known = k % stride ? undefined : screened[k / stride];
    if (walks && !known?.structure.differenced) return splitOf(k, { ...choices, trend: 'walk' });
    return known === undefined ? splitOf(k, choices) : known;
  });
}

/** Refuses choices that could have no effect. */
function checkChoices(
  { values, levels }: Series,
  spans: Run[],
  { log, trend, shifts = [], spread }: StructureChoices,
): void {
  const longest = longestRun(spans);
  const beyond = shifts.find((row) => row >= longest.end - longest.start);
  if (beyond !== undefined)
    throw new DataError(`A shift after ${beyond} rows is beyond the series.`, 'shifts');
  if (log && (levels || !allowsLog(values, MOST_NOT_POSITIVE)))
    throw new DataError('Logs need positive values.', 'log');
  if (levels && trend === 'walk') throw new DataError('Categories have no differences.', 'trend');
  if (levels && spread && spread !== 'none') throw new DataError('Categories have no spread.', 'spread');
}

/** Takes each series of a panel apart by itself. */
export function decompose(series: Series, options: DecomposeOptions = {}): Decomposition {
  const spans = groupSpans(series);
  checkChoices(series, spans, options.choices ?? {});
  const splits = splitsOfGroups(series, spans, options);
  const groups = splits.map((split) => split?.structure ?? NO_STRUCTURE);
  if (splits.every((split) => split === null))
    return { structure: NO_STRUCTURE, splits, groups, remainder: series };
  const values = series.values.slice();
  for (const [k, split] of splits.entries()) if (split) values.set(split.remainder, spans[k].start);
  return {
    structure: unionOf(groups),
    splits,
    groups,
    remainder: { ...series, values, levels: undefined },
  };
}

/** A quick look, at the start of the first series, for all that could hide in a series that forgets fast. A year that repeats only a few times needs the full search. */
export function showsSeasonOrBurnIn(series: Series, times: Float64Array | null): boolean {
  const first = series.values.subarray(0, groupSpans(series)[0].end);
  const [start, end] = headOf(first, SCREEN_ROWS);
  const head = first.subarray(start, end);
  if (!hasEnough(head)) return false;
  const values = series.levels ? indicatorOf(head, 0) : fenced(head);
  const { cycles } = cyclesToTry(head.length, times && times.subarray(start, start + head.length), {});
  const shows = (each: Float64Array): boolean => findSeasons(each, cycles).length > 0;
  if (cycles.some((cycle) => isSlowCycle(cycle, head.length))) return true;
  return transientRows(head) > 0 || shows(values) || shows(magnitudesOf(values, meanOf(values)));
}

/** The structure of one unbroken series. No β is estimated. */
export function findStructure(
  values: Float64Array,
  times: Float64Array | null = null,
  choices: StructureChoices = {},
): Structure {
  return decompose(unbrokenSeries(values), { times, choices }).structure;
}

/** The series in its own units with its seasons alone removed: its mean, trend and shifts stay. */
export function withoutSeasons(
  series: Series,
  times: Float64Array | null = null,
  choices: StructureChoices = {},
): { series: Series; structure: Structure } {
  const values = series.values.slice();
  const groups = groupSpans(series).map(({ start, end }) => {
    const own = series.values.subarray(start, end);
    const dates = times && times.subarray(start, end);
    if (!hasEnough(own) || (!choices.seasons && !mayHoldStructure(unbrokenSeries(own), dates)))
      return NO_STRUCTURE;
    const parts = meanParts(own, cyclesToTry(own.length, dates, choices), {
      ...choices,
      log: false,
      burnIn: 0,
    });
    values.set(minus(own, ...parts.seasons.map((season) => season.values)), start);
    return structureOf(parts);
  });
  return { series: { ...series, values }, structure: unionOf(groups) };
}
