import { CholeskyDecomposition, Matrix, SingularValueDecomposition } from 'ml-matrix';

/** W such that W·covariance·Wᵀ is about the identity. The ridge lets features be copies of each other. */
export function whitening(covariance: Matrix, ridge: number): Matrix {
  const size = covariance.rows;
  const root = new CholeskyDecomposition(
    covariance
      .clone()
      .add(covariance.transpose())
      .mul(0.5)
      .add(Matrix.eye(size, size, ridge)),
  ).lowerTriangularMatrix;
  const inverse = Matrix.eye(size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      let sum = inverse.get(i, j);
      for (let k = j; k < i; k++) sum -= root.get(i, k) * inverse.get(k, j);
      inverse.set(i, j, sum / root.get(i, i));
    }
  }
  return inverse;
}

export interface CanonicalPairs {
  /** Largest first. */
  correlations: number[];
  /** For the past and the future: the features' weights in one variate after another. */
  weights: number[][];
}

/** Canonical correlation analysis. It keeps the first pair, and up to `most` in all that correlate above `least`. */
export function canonicalPairs(
  cross: Matrix,
  [past, future]: Matrix[],
  least: number,
  most: number,
): CanonicalPairs {
  const { diagonal, leftSingularVectors, rightSingularVectors } = new SingularValueDecomposition(
    past.mmul(cross).mmul(future.transpose()),
    { autoTranspose: true },
  );
  const correlations = diagonal.filter((rho, k) => k === 0 || (k < most && rho > least));
  const weightsOf = (vectors: Matrix, whiten: Matrix): number[] =>
    vectors
      .subMatrix(0, vectors.rows - 1, 0, correlations.length - 1)
      .transpose()
      .mmul(whiten)
      .to1DArray();
  return {
    correlations,
    weights: [weightsOf(leftSingularVectors, past), weightsOf(rightSingularVectors, future)],
  };
}
