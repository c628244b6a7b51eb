import type { Banded } from '../numerics/banded';
import { withDenseArrays } from '../numerics/dense';

/** A ridge problem in a basis where it is banded, so that each λ costs time in proportion to the number of features. */
export interface BandedProblem {
  gram: Banded;
  penalty: Banded;
  /** Takes sums with the features into the basis. */
  toBasis(sums: Float64Array): Float64Array;
  toWeights(reduced: Float64Array): Float64Array;
}

/** Applies I − v·vᵀ to x, where v is left of the diagonal in row i. */
function reflect(reflections: Float64Array, i: number, x: Float64Array): void {
  const row = i * x.length;
  let along = 0;
  for (let j = 0; j < i; j++) along += reflections[row + j] * x[j];
  for (let j = 0; j < i; j++) x[j] -= along * reflections[row + j];
}

/** For a penalty on the squared norm of the weights of scaled features, which no reflection changes. */
export function tridiagonalised({ size, width, entries }: Banded, scales: Float64Array): BandedProblem {
  const [matrix, below] = withDenseArrays([size * size, size, size], (loops, [scaled, subdiagonal, work]) => {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) scaled[i * size + j] = entries[i * width + i - j] * scales[i] * scales[j];
    }
    loops.tridiagonalise(scaled.byteOffset, size, subdiagonal.byteOffset, work.byteOffset);
    return [scaled.slice(), subdiagonal.slice()];
  });
  const band = new Float64Array(2 * size).map((_, k) =>
    k % 2 ? below[k >> 1] : matrix[(k >> 1) * (size + 1)],
  );
  return {
    gram: { size, width: 2, entries: band },
    penalty: { size, width: 2, entries: band.map((_, k) => 1 - (k % 2)) },
    toBasis(sums) {
      const x = sums.map((sum, j) => sum * scales[j]);
      for (let i = size - 1; i > 0; i--) reflect(matrix, i, x);
      return x;
    },
    toWeights(reduced) {
      const x = reduced.slice();
      for (let i = 1; i < size; i++) reflect(matrix, i, x);
      for (let j = 0; j < size; j++) x[j] *= scales[j];
      return x;
    },
  };
}
