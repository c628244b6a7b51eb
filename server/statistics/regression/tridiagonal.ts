import type { Banded } from '../numerics/banded';
import { withDenseArrays } from '../numerics/dense';
import { copyOf, zeros } from '../numerics/small-arrays';

/** A ridge problem in a basis where it is banded, so that each λ costs time in proportion to the number of features. */
export interface BandedProblem {
  gram: Banded;
  penalty: Banded;
  /** Takes sums with the features into the basis. Many cost little more than one. */
  toBasis(sums: Float64Array[]): Float64Array[];
  toWeights(reduced: Float64Array[]): Float64Array[];
}

function writeScaled({ size, width, entries }: Banded, scales: Float64Array, into: Float64Array): void {
  for (let i = 0; i < size; i++)
    for (let j = 0; j <= i; j++) into[i * size + j] = entries[i * width + i - j] * scales[i] * scales[j];
}

function scaleEach(vectors: Float64Array, scales: Float64Array): void {
  for (let start = 0; start < vectors.length; start += scales.length)
    for (let j = 0; j < scales.length; j++) vectors[start + j] *= scales[j];
}

function reflected(
  reflections: Float64Array,
  scales: Float64Array,
  vectors: Float64Array[],
  back: boolean,
): Float64Array[] {
  const size = scales.length;
  const all = withDenseArrays([size * size, size * vectors.length], (loops, [matrix, rows]) => {
    matrix.set(reflections);
    vectors.forEach((vector, k) => rows.set(vector, k * size));
    if (!back) scaleEach(rows, scales);
    loops.reflect(matrix.byteOffset, size, rows.byteOffset, vectors.length, back);
    if (back) scaleEach(rows, scales);
    return copyOf(rows);
  });
  return vectors.map((_, k) => all.subarray(k * size, (k + 1) * size));
}

/** For a penalty on the squared norm of the weights of scaled features, which no reflection changes. */
export function tridiagonalised(gram: Banded, scales: Float64Array): BandedProblem {
  const { size } = gram;
  const band = zeros(2 * size);
  const identity = zeros(2 * size);
  const reflections = withDenseArrays([size * size, size, 2 * size], (loops, [matrix, below, work]) => {
    writeScaled(gram, scales, matrix);
    loops.tridiagonalise(matrix.byteOffset, size, below.byteOffset, work.byteOffset);
    for (let i = 0; i < size; i++) {
      band[2 * i] = matrix[i * size + i];
      band[2 * i + 1] = below[i];
      identity[2 * i] = 1;
    }
    return copyOf(matrix);
  });
  return {
    gram: { size, width: 2, entries: band },
    penalty: { size, width: 2, entries: identity },
    toBasis: (sums) => reflected(reflections, scales, sums, false),
    toWeights: (reduced) => reflected(reflections, scales, reduced, true),
  };
}
