import { DataError } from '../data-error';
import { MOST_NOT_POSITIVE } from '../preparation/transforms';
import { minus } from '../series/arithmetic';
import { excerptRuns } from '../series/excerpt';
import { groupSpans, longestRun, type Run, type Series, unbrokenSeries } from '../series/series';
import { calendarCycles } from './calendar';
import { cyclesToTry } from './cycles-to-try';
import { allowsLog } from './log-scale';
import { meanParts, structureOf } from './mean-parts';
import type { Split } from './split';
import { hasEnough, mayHoldStructure, splitterOf } from './splitter';
import { NO_STRUCTURE, type Structure, type StructureChoices, unionOf } from './structure';

export interface Decomposition {
  /** All that was removed from any group. */
  structure: Structure;
  /** Of each group in turn. Null where nothing was removed. */
  splits: (Split | null)[];
  remainder: Series;
}

/** A panel is screened by this many of its series. Chance finds something in one of twenty, so more must show it. */
const PANEL_SCREEN = { series: 24, share: 0.2 };

function splitsOfGroups(
  splitters: ((choices: StructureChoices) => Split | null)[],
  choices: StructureChoices,
): (Split | null)[] {
  const stride = Math.ceil(splitters.length / PANEL_SCREEN.series);
  const screened = splitters.filter((_, k) => k % stride === 0).map((split) => split(choices));
  const shareWith = (has: (split: Split) => boolean): number =>
    screened.filter((split) => split && has(split)).length / screened.length;
  if (shareWith(() => true) < PANEL_SCREEN.share) return splitters.map(() => null);
  // A short walk often passes for a trend. Among walks it is one too.
  const walks = choices.trend === undefined && shareWith(({ structure }) => structure.differenced) > 0.5;
  return splitters.map((split, k) => {
    const known = k % stride ? undefined : screened[k / stride];
    if (walks && !known?.structure.differenced) return split({ ...choices, trend: 'walk' });
    return known === undefined ? split(choices) : known;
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

/** Takes each series of a panel apart by itself, under any choices. */
export function decomposerOf(
  series: Series,
  times: Float64Array | null,
): (choices: StructureChoices) => Decomposition {
  const spans = groupSpans(series);
  const splitters = spans.map(({ start, end }, k) => {
    const runs = excerptRuns(series.runs, [{ start, end }]);
    const group = { values: series.values.subarray(start, end), runs, levels: series.levels };
    return splitterOf(group, times && times.subarray(start, end), k + 1);
  });
  return (choices) => {
    checkChoices(series, spans, choices);
    const splits = splitsOfGroups(splitters, choices);
    const found = splits.filter((split) => split !== null);
    if (found.length === 0) return { structure: NO_STRUCTURE, splits, remainder: series };
    const values = series.values.slice();
    for (const [k, split] of splits.entries()) if (split) values.set(split.remainder, spans[k].start);
    const structure = unionOf(found.map((split) => split.structure));
    return { structure, splits, remainder: { ...series, values, levels: undefined } };
  };
}

/** The structure of one unbroken series. No β is estimated. */
export function findStructure(
  values: Float64Array,
  times: Float64Array | null = null,
  choices: StructureChoices = {},
): Structure {
  return decomposerOf(unbrokenSeries(values), times)(choices).structure;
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
    const parts = meanParts(own, cyclesToTry(own.length, calendarCycles(dates), choices), {
      ...choices,
      log: false,
      burnIn: 0,
    });
    values.set(minus(own, ...parts.seasons.map((season) => season.values)), start);
    return structureOf(parts);
  });
  return { series: { ...series, values }, structure: unionOf(groups) };
}
