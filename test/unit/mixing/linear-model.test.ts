import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { linearCurve } from '../../../server/statistics/mixing/gaussian/linear-curve';
import { modelAutocovariance, rootsWithin } from '../../../server/statistics/mixing/gaussian/linear-model';
import { gaussianBeta } from '../../../server/statistics/mixing/gaussian/total-variation';

/** The coefficients after the 1 of Π (1 − root·z). */
const polynomial = (roots: number[]) =>
  roots.reduce((p, root) => [...p, 0].map((c, i) => c - root * (p[i - 1] ?? 0)), [1]).slice(1);
const modelOf = (poles: number[], zeros: number[]) => ({
  ar: polynomial(poles).map((c) => -c),
  ma: polynomial(zeros),
  d: 0,
});
const roots = fc.array(
  fc.integer({ min: -90, max: 90 }).map((k) => k / 100),
  { maxLength: 4 },
);

describe('an ARMA model', () => {
  it('has the autocovariances of its impulse response', () => {
    fc.assert(
      fc.property(roots, roots, (poles, zeros) => {
        const model = modelOf(poles, zeros);
        const psi = [1];
        for (let t = 1; t < 400; t++)
          psi.push((model.ma[t - 1] ?? 0) + sum(model.ar, (c, i) => c * (psi[t - i - 1] ?? 0)));
        const expected = range(8).map((lag) => sum(psi, (weight, t) => weight * (psi[t + lag] ?? 0)));
        const gamma = modelAutocovariance(model, 7);
        expected.forEach((value, lag) => expect(gamma[lag] / gamma[0]).toBeCloseTo(value / expected[0], 8));
      }),
    );
  });

  it('is stationary just if its roots are', () => {
    fc.assert(
      fc.property(roots, (poles) => {
        expect(rootsWithin(modelOf(poles, []).ar, 0.655)).toBe(poles.every((pole) => Math.abs(pole) < 0.655));
      }),
    );
  });

  it.each([
    [
      [1 - 1e-4, 1 - 1e-5],
      [1 - 1.01e-4, 1 - 1.01e-5],
    ],
    [
      [1 - 3e-5, 1 - 2e-5],
      [1 - 3.01e-5, 1 - 2.01e-5],
    ],
    [
      [1 - 1e-5, 1 - 2e-5],
      [1 - 1.01e-5, 1 - 2.01e-5],
    ],
  ])('is an AR(1) where zeros all but cancel the slow poles %j', (poles, zeros) => {
    const curve = linearCurve(modelOf([0.8, ...poles], zeros), 100_000);
    for (const lag of [1, 5]) expect(curve.at(lag)).toBeCloseTo(gaussianBeta([0.8 ** lag]), 2);
  });
});
