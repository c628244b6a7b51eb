import { directions } from '../../statistics/numerics/directions';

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
