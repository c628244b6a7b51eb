import { once } from '../numerics/once';
import { extentOf } from '../numerics/survey';
import { batchMeans } from '../series/batches';
import { type Series, unbrokenSeries } from '../series/series';
import { calendarCycles } from './calendar';
import { cyclesToTry } from './cycles-to-try';
import { fenced } from './filters';
import { type MeanParts, meanParts } from './mean-parts';
import { headOf } from './sample';
import { findSeasons } from './seasons/find-seasons';
import type { Split } from './split';
import { splitCategories } from './split-categories';
import { splitNumbers } from './split-numbers';
import { choosesAnything, type StructureChoices } from './structure';

/** With fewer values nothing can be told from noise. */
export const FEWEST_VALUES = 24;
/** Beyond this, or its inverse, sums of squares would overflow or vanish. */
const WIDEST_RANGE = 1e140;
/** A long series is first screened by a stretch of this many rows, and by as many batch means. */
export const SCREEN_ROWS = 5400;
/** A search of up to this many rows costs little more than the screens would. */
const UNSCREENED_ROWS = 6 * SCREEN_ROWS;

export function hasEnough(values: Float64Array): boolean {
  const { count, min, max } = extentOf(values);
  return count >= FEWEST_VALUES && max - min > 1 / WIDEST_RANGE && max - min < WIDEST_RANGE;
}

export function mayHoldStructure({ values, levels }: Series, times: Float64Array | null): boolean {
  if (values.length <= UNSCREENED_ROWS) return true;
  const head = headOf(values, SCREEN_ROWS);
  const start = values.subarray(...head);
  const dates = times && times.subarray(...head);
  const shows = (excerpt: Series, its: Float64Array | null): boolean =>
    splitterOf(excerpt, its, 0)({}) !== null;
  // The calendar's seasons are the commonest structure, and the quickest to see.
  const seasonal =
    !levels &&
    dates &&
    hasEnough(start) &&
    findSeasons(fenced(start), calendarCycles(dates), { search: false }).length > 0;
  return (
    seasonal ||
    shows({ ...unbrokenSeries(start), levels }, dates) ||
    shows(unbrokenSeries(batchMeans(fenced(values), Math.ceil(values.length / SCREEN_ROWS))), null)
  );
}

/**
 * Takes one series apart under any choices, or gives null where there is nothing to remove. Choices that differ only
 * in the spread share the parts of the mean.
 */
export function splitterOf(
  series: Series,
  times: Float64Array | null,
  seed: number,
): (choices: StructureChoices) => Split | null {
  const { values, levels } = series;
  const calendar = once(() => calendarCycles(times));
  let latest: { key: string; parts: MeanParts } | undefined;
  return (choices) => {
    if (!hasEnough(values.subarray(choices.burnIn))) return null;
    if (!choosesAnything(choices) && !mayHoldStructure(series, times)) return null;
    const cycles = cyclesToTry(values.length, calendar(), choices);
    if (levels) return splitCategories(series, cycles, choices, seed);
    const key = JSON.stringify({ ...choices, spread: undefined });
    if (latest?.key !== key) latest = { key, parts: meanParts(values, cycles, choices) };
    return splitNumbers(series, latest.parts, cycles, choices, seed);
  };
}
