import { CholeskyDecomposition, Matrix } from 'ml-matrix';

/** Solves A·x = b for a small information matrix given by its lower triangle, with a trace of damping. Zeros if it is singular. */
export function solvePositive(
  entry: (i: number, j: number) => number,
  right: number[],
  damping = 1e-9,
): number[] {
  const size = right.length;
  const matrix = new Matrix(size, size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < i; j++) matrix.set(i, j, entry(i, j) || 0).set(j, i, entry(i, j) || 0);
    matrix.set(i, i, entry(i, i) * (1 + damping) + damping / 1000 || 0);
  }
  const factor = new CholeskyDecomposition(matrix);
  return factor.isPositiveDefinite()
    ? factor.solve(Matrix.columnVector(right)).to1DArray()
    : right.map(() => 0);
}
