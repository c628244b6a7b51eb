import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, it } from 'vitest';
import { stationaryLaw } from '../../../server/statistics/mixing/states/state-curve';
import {
  type Dense,
  denseOf,
  eigenpairs,
  eigenvalues,
  times,
  timesTransposed,
  whitening,
} from '../../../server/statistics/numerics/matrix';
import { seededUniform } from '../../../server/statistics/numerics/random';

const peer = ({ rows, columns, entries }: Dense) => Matrix.from1DArray(rows, columns, entries);
const size = fc.integer({ min: 1, max: 21 });
const matrices = fc.tuple(size, size, fc.integer({ min: 1, max: 1000 })).map(([rows, columns, seed]) => {
  const uniform = seededUniform(seed);
  return denseOf(rows, columns, () => (uniform() < 0.3 ? 0 : uniform() - 0.5));
});
const expectNear = (found: ArrayLike<number>, expected: number[]) => {
  expect(found.length).toBe(expected.length);
  expect(Math.max(...expected.map((value, k) => Math.abs(found[k] - value)))).toBeLessThan(1e-9);
};

describe('dense matrices', () => {
  it('multiply as ml-matrix does', () => {
    fc.assert(
      fc.property(matrices, size, (a, columns) => {
        const b = denseOf(a.columns, columns, (i, j) => Math.sin(i + 3 * j));
        expectNear(times(a, b).entries, peer(a).mmul(peer(b)).to1DArray());
      }),
    );
  });

  it('have the eigenvalues that ml-matrix finds, also where singular, and vectors that fit them', () => {
    fc.assert(
      fc.property(matrices, (a) => {
        const square = timesTransposed(a, a);
        const { realEigenvalues } = new EigenvalueDecomposition(peer(square), { assumeSymmetric: true });
        expectNear(eigenvalues(square).slice().sort(), realEigenvalues);
        for (const { value, vector } of eigenpairs(square)) {
          expect(Math.hypot(...vector)).toBeCloseTo(1, 9);
          const image = peer(square).mmul(Matrix.columnVector([...vector]));
          expectNear(
            vector.map((x) => value * x),
            image.to1DArray(),
          );
        }
      }),
    );
  });

  it('refuse to decompose what is not finite', () => {
    expect(() => eigenvalues(denseOf(3, 3, () => NaN))).toThrow('not finite');
  });

  it('are whitened', () => {
    fc.assert(
      fc.property(matrices, (a) => {
        const square = timesTransposed(a, a);
        const white = peer(whitening(square, 0.01));
        const ridged = peer(square).add(Matrix.eye(a.rows, a.rows, 0.01));
        expectNear(white.mmul(ridged).mmul(white.transpose()).to1DArray(), Matrix.eye(a.rows).to1DArray());
      }),
    );
  });

  it('give a chain the law that a step leaves as it is', () => {
    fc.assert(
      fc.property(size, (states) => {
        const odds = (i: number, j: number) => (i === j ? 1 : 10 ** -((7 * i + 3 * j) % 9));
        const chain = denseOf(states, states, (i, j) => odds(i, j) / sum(range(states), (k) => odds(i, k)));
        const law = stationaryLaw(chain);
        expect(sum(law)).toBeCloseTo(1, 12);
        expectNear(
          law,
          Matrix.rowVector([...law])
            .mmul(peer(chain))
            .to1DArray(),
        );
      }),
    );
  });
});
