import { directions } from '../../statistics/numerics/directions';

/** Rows are in order if this share of them goes one way, which leaves room for restarts and a few late arrivals. */
export const IN_ORDER = 0.9;
/** This share of a column's times may be wrong without changing how the rest are read. */
export const STRAY_TIMES = 0.005;
const VALUES_SAMPLED = 2000;

/** The least and the greatest value, but for strays. */
export function usualExtent(values: Float64Array): { min: number; max: number } {
  const stride = Math.ceil(values.length / VALUES_SAMPLED);
  const sorted = Float64Array.from(
    { length: Math.ceil(values.length / stride) },
    (_, k) => values[k * stride],
  )
    .filter((value) => !Number.isNaN(value))
    .sort();
  const strays = Math.floor(STRAY_TIMES * sorted.length);
  return { min: sorted[strays] ?? NaN, max: sorted.at(-1 - strays) ?? NaN };
}

/** The share of rows that go the way most do. */
export function orderliness(values: Float64Array): number {
  const { rises, falls } = directions(values);
  return Math.max(rises, falls) / (rises + falls) || 0;
}

/** Shuffled times still lie on a grid, each about as often as the others. A measured duration does not. */
export function onGrid(values: Float64Array): boolean {
  const sorted = values.slice().sort();
  const steps = sorted
    .subarray(1)
    .map((value, i) => value - sorted[i])
    .filter((step) => step > 0);
  const smallest = steps.reduce((least, step) => Math.min(least, step), Infinity);
  const copies = Math.round(values.length / (steps.length + 1));
  const even = sorted.every((value, i) => i <= copies || value !== sorted[i - copies - 1]);
  return (
    steps.length > 10 && even && steps.filter((step) => step < 1.01 * smallest).length > 0.8 * steps.length
  );
}
