import { type Directions, directions, extentOf } from '../../statistics/numerics/survey';

/** Rows are in order if this share of them goes one way, which leaves room for restarts and a few late arrivals. */
export const IN_ORDER = 0.9;
/** This share of a column's times may be wrong without changing how the rest are read. */
const STRAY_TIMES = 0.005;
/** In fewer rows than this, no one value can be called a stray. */
const FEWEST_WITH_A_STRAY = 20;
const VALUES_SAMPLED = 2000;

export const straysAmong = (rows: number): number =>
  rows < FEWEST_WITH_A_STRAY ? 0 : Math.ceil(STRAY_TIMES * rows);

/** The least and the greatest value, but for strays. */
export function usualExtent(values: Float64Array): { min: number; max: number } {
  const stride = Math.ceil(values.length / VALUES_SAMPLED);
  const sample = new Float64Array(Math.ceil(values.length / stride));
  for (let k = 0; k < sample.length; k++) sample[k] = values[k * stride];
  // NaN sorts last.
  const sorted = sample.sort().subarray(0, extentOf(sample).count);
  const strays = straysAmong(sorted.length);
  return { min: sorted[strays] ?? NaN, max: sorted.at(-1 - strays) ?? NaN };
}

export function liesWithin(values: Float64Array, range: { min: number; max: number }): boolean {
  const { min, max } = extentOf(values);
  return min >= range.min && max <= range.max;
}

export const shareInOrder = ({ rises, falls }: Directions): number =>
  Math.max(rises, falls) / (rises + falls) || 0;

/** The share of rows that go the way most do. */
export const orderliness = (values: Float64Array): number => shareInOrder(directions(values));

/** The share of the first rows' steps that are the commonest one, give or take the uneven months. */
export function steadiness(values: Float64Array): number {
  const head = values.subarray(0, VALUES_SAMPLED);
  const steps = head.subarray(1).map((value, row) => value - head[row]);
  const moving = steps.filter((step) => Math.abs(step) > 0).sort();
  const usual = moving[moving.length >> 1];
  return steps.filter((step) => Math.abs(step / usual - 1) < SAME_STEP).length / steps.length || 0;
}

/** Quarters, and six-hourly times, go on by their usual step three times in four. */
const COUNTING = 0.7;

/** Whether the first rows count as a part of a date does: they stay, go on by one step, or start again. */
export function countsOn(values: Float64Array): boolean {
  const head = values.subarray(0, VALUES_SAMPLED);
  return steadiness(head.filter((value, row) => value !== head[row - 1])) >= COUNTING;
}

/** February is a tenth shorter than January. */
const SAME_STEP = 0.12;
/** Weekends and holidays leave about three in four steps of a daily grid single. */
const GRID = { fewestSteps: 11, single: 0.7 };
/** Times that are shared by this many rows each are a panel's, however they are spaced. */
const PANEL_COPIES = 10;

/** Shuffled times still lie on a grid, each about as often as the others. Birthdays and measured durations do not. */
export function onGrid(values: Float64Array, shared = false): boolean {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const steps = sorted
    .subarray(1)
    .map((value, i) => value - sorted[i])
    .filter((step) => step > 0);
  const smallest = steps.reduce((least, step) => Math.min(least, step), Infinity);
  const copies = Math.round(sorted.length / (steps.length + 1));
  if (shared && copies >= PANEL_COPIES) return true;
  const crowded = sorted.filter((value, i) => value === sorted[i - copies - 1]).length;
  const single = steps.filter((step) => step < (1 + SAME_STEP) * smallest).length;
  return (
    steps.length >= GRID.fewestSteps &&
    crowded <= straysAmong(sorted.length) &&
    single > GRID.single * steps.length
  );
}
