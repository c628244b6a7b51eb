import { type Banded, factorise, quadraticForm, solveFactorised, traceOfSolve } from '../numerics/banded';
import { dot, withDenseArrays } from '../numerics/dense';
import { solvePositive } from '../numerics/solve-positive';
import { type FeatureMap, type Moments, rowCount, type Solution } from './space';

/** The solutions of one problem for any λ. */
export interface RidgePath {
  /** Null where λ is too small for the arithmetic. */
  solve(lambda: number): Solution | null;
  describe(lambda: number): { degreesOfFreedom: number; penalty: number };
}

/** The problem in a basis where it is banded, so that each λ costs time in proportion to the number of features. */
interface BandedProblem {
  gram: Banded;
  penalty: Banded;
  cross: Float64Array[];
  toWeights(reduced: Float64Array): Float64Array;
}

/** The reciprocal of each feature's standard deviation over these rows; 0 for one that is constant in them. */
function inverseDeviations(moments: Moments): Float64Array {
  const { gram, cross } = moments;
  const n = rowCount(moments);
  return cross[0].map((sum, j) => {
    const meanSquare = gram.entries[j * gram.width] / n;
    const variance = meanSquare - (sum / n) ** 2;
    return variance > 1e-11 * meanSquare ? 1 / Math.sqrt(variance) : 0;
  });
}

function tridiagonal({ gram, cross }: Moments, scales: Float64Array): BandedProblem {
  const { size, width, entries } = gram;
  const [matrix, below] = withDenseArrays([size * size, size, size], (loops, [scaled, subdiagonal, work]) => {
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) scaled[i * size + j] = entries[i * width + i - j] * scales[i] * scales[j];
    }
    loops.tridiagonalise(scaled.byteOffset, size, subdiagonal.byteOffset, work.byteOffset);
    return [scaled.slice(), subdiagonal.slice()];
  });
  const reflected = (vector: Float64Array, back: boolean): Float64Array =>
    withDenseArrays([size * size, size], (loops, [reflections, work]) => {
      reflections.set(matrix);
      work.set(vector);
      loops.reflect(reflections.byteOffset, size, work.byteOffset, back);
      return work.slice();
    });
  const band = new Float64Array(2 * size).map((_, k) =>
    k % 2 ? below[k >> 1] : matrix[(k >> 1) * (size + 1)],
  );
  return {
    gram: { size, width: 2, entries: band },
    penalty: { size, width: 2, entries: band.map((_, k) => 1 - (k % 2)) },
    cross: cross.map((sums) =>
      reflected(
        sums.map((sum, j) => sum * scales[j]),
        false,
      ),
    ),
    toWeights: (reduced) => reflected(reduced, true).map((weight, j) => weight * scales[j]),
  };
}

/**
 * Minimises (1/n)·Σ(f(x) − y)² + λ·J²(f): Farahmand and Szepesvári, eq. 2. The free features go unpenalised, and
 * are solved for through their Schur complement.
 */
export function ridgePath({ penalty: form }: Pick<FeatureMap, 'penalty'>, moments: Moments): RidgePath {
  const { gram, penalty, cross, toWeights }: BandedProblem =
    typeof form === 'object'
      ? { ...moments, penalty: form, toWeights: (weights) => weights }
      : tridiagonal(moments, form === 'norm' ? moments.cross[0].map(() => 1) : inverseDeviations(moments));
  const free = cross.length - 1;

  const solveBanded = (
    lambda: number,
  ): { factor: Banded; solvedCross: Float64Array[]; schur: number[][]; solution: Solution } | null => {
    const weight = rowCount(moments) * lambda;
    const entries = new Float64Array(gram.entries.length);
    for (let k = 0; k < entries.length; k++) entries[k] = gram.entries[k] + weight * penalty.entries[k];
    const factor = factorise({ ...gram, entries });
    if (!factor) return null;
    const solvedCross = cross.map((sums) => solveFactorised(factor, sums));
    const schur = cross
      .slice(0, free)
      .map((sums, i) => solvedCross.map((solved, j) => moments.freeGram[i][j] - dot(sums, solved)));
    const offsets = solvePositive(
      (i, j) => schur[i][j],
      schur.map((row) => row[free]),
      0,
    );
    if (!offsets) return null;
    const weights = solvedCross[free];
    offsets.forEach((offset, i) => {
      for (let k = 0; k < weights.length; k++) weights[k] -= offset * solvedCross[i][k];
    });
    return { factor, solvedCross, schur, solution: { weights, free: offsets } };
  };

  return {
    solve(lambda) {
      const solution = solveBanded(lambda)?.solution;
      return solution ? { ...solution, weights: toWeights(solution.weights) } : null;
    },
    describe(lambda) {
      const { factor, solvedCross, schur, solution } = solveBanded(lambda)!;
      const product = (i: number, j: number): number =>
        (quadraticForm(
          penalty,
          solvedCross[i].map((u, k) => u + solvedCross[j][k]),
        ) -
          quadraticForm(
            penalty,
            solvedCross[i].map((u, k) => u - solvedCross[j][k]),
          )) /
        4;
      // What the free features and the penalised ones can both fit is counted once.
      const shared = schur.reduce(
        (sum, _, j) =>
          sum +
          solvePositive(
            (a, b) => schur[a][b],
            schur.map((_, i) => product(i, j)),
            0,
          )![j],
        0,
      );
      return {
        degreesOfFreedom: traceOfSolve(factor, gram) + free - rowCount(moments) * lambda * shared,
        penalty: quadraticForm(penalty, solution.weights),
      };
    },
  };
}

/** The mean of (f(x) − y)² over the rows behind the moments, before clipping. */
export function meanSquaredError(moments: Moments, { weights, free }: Solution): number {
  const signed = [...free, -1];
  let sum = quadraticForm(moments.gram, weights);
  signed.forEach((factor, i) => {
    sum += 2 * factor * dot(moments.cross[i], weights);
    signed.forEach((other, j) => (sum += factor * other * moments.freeGram[i][j]));
  });
  return Math.max(0, sum) / rowCount(moments);
}
