import { sort } from 'd3-array';
import { extentOf } from '../statistics/numerics/survey';
import type { Column, Table } from './table';

const LIKELY =
  /^(?:value|y|target|close|adj.?close|price|returns?|loss|train.?loss|reward|temp|temperature.*|signal)$/i;
const UNLIKELY = /^(?:lp__|lr|learning.?rate|lat|latitude|lon|longitude)$/i;
const ROWS_JUDGED = 2000;
/** More different values than the months of a year, among the first few hundred, are no code or flag. */
const RICH = { levels: 12, among: 200 };
/** A column filled in fewer of its rows than this is logged now and then, beside the main series. */
const SPARSE_BELOW = 0.25;
/** A bad name outweighs everything else, and many values outweigh a good name or many holes. */
const WEIGHTS = { unlikely: -3, rich: 2, sparse: -1.5, likely: 1 };

function hasManyLevels(values: Float64Array): boolean {
  const levels = new Set<number>();
  let seen = 0;
  for (let row = 0; row < values.length && seen < RICH.among && levels.size <= RICH.levels; row++) {
    if (Number.isNaN(values[row])) continue;
    levels.add(values[row]);
    seen++;
  }
  return levels.size > RICH.levels;
}

function score({ name, kind, values }: Column): number {
  const judged = values.subarray(0, ROWS_JUDGED);
  const rich = kind === 'number' && hasManyLevels(judged);
  return (
    WEIGHTS.rich * Number(rich) +
    WEIGHTS.likely * Number(LIKELY.test(name)) +
    WEIGHTS.unlikely * Number(UNLIKELY.test(name)) +
    WEIGHTS.sparse * Number(extentOf(judged).count < SPARSE_BELOW * judged.length)
  );
}

/** The names of the measured columns, the likeliest subject of an analysis first. */
export function likeliestFirst(columns: Column[]): string[] {
  const measured = columns.filter((column) => column.measured);
  return sort(measured, (column) => -score(column)).map(({ name }) => name);
}

/** The likeliest measurement. Failing that, a counter or a constant, whose verdict then says so. */
export function defaultColumn({ columns, likeliest, timeline }: Table): string | null {
  const measured = new Set(columns.filter((column) => column.measured).map(({ name }) => name));
  const usable = columns.filter(({ kind }) => kind === 'number' || kind === 'category');
  const fallback = usable.findLast(({ name }) => name !== timeline.timeColumn) ?? usable[0];
  return likeliest.find((name) => measured.has(name)) ?? likeliestFirst(columns)[0] ?? fallback?.name ?? null;
}
