import { factorise, solveFactorised } from './banded';

/**
 * Solves A·x = b for a small symmetric matrix given by its lower triangle. Null unless it is positive definite.
 * `damping` is Marquardt's: it raises the diagonal by that share, for a search step where the likelihood is flat.
 */
export function solvePositive(
  entry: (i: number, j: number) => number,
  right: number[],
  damping = 1e-9,
): number[] | null {
  const size = right.length;
  const entries = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    entries[i * size] = entry(i, i) * (1 + damping) + damping / 1000;
    for (let j = 0; j < i; j++) entries[i * size + i - j] = entry(i, j);
  }
  const factor = factorise({ size, width: size, entries });
  return factor && Array.from(solveFactorised(factor, Float64Array.from(right)));
}
