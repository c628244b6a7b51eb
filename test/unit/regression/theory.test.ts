import { least, mean, range } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { zeroCurve } from '../../../server/statistics/mixing/curve';
import { heldOutMargin, theoremLambda } from '../../../server/statistics/regression/bounds';
import type { RidgePath } from '../../../server/statistics/regression/ridge';
import { solvableFor } from '../../../server/statistics/regression/select';
import type { Validation } from '../../../server/statistics/regression/validate';
import { seededUniform } from '../../../server/statistics/numerics/random';

describe("Theorem 5's λ", () => {
  it('is 1/(n·J²) for a linear space, and falls as n^(−4/5) for a cubic spline', () => {
    expect(theoremLambda(250, 4, 0)).toBeCloseTo(0.001, 12);
    expect(theoremLambda(50_000, 2, 1 / 4)).toBeCloseTo(0.0001, 12);
  });

  it('balances the two terms of the bound, λ·J² and 1/(n·λ^α)', () => {
    const best = least(range(-8, 0, 0.001), (power) =>
      Math.max(3 * 10 ** power, 1 / (700 * 10 ** (0.4 * power))),
    )!;
    expect(Math.log10(theoremLambda(700, 3, 0.4))).toBeCloseTo(best, 2);
  });
});

describe('the margin on the held-out error', () => {
  it("is Hoeffding's on each half of independent rows", () => {
    // A loss in [0, 4], 500 rows a half, and a quarter of the 5% risk: 4·√(ln 80/1000).
    expect(heldOutMargin(zeroCurve, 1000).margin).toBeCloseTo(0.26479, 5);
  });

  it('holds for a sticky chain of losses, where the margin for independent rows fails', () => {
    const [n, switching] = [4000, 0.01];
    const shortfalls = range(200).map((seed) => {
      const uniform = seededUniform(seed);
      let loss = uniform() < 0.5 ? 0 : 4;
      return 2 - mean(range(n), () => (loss = uniform() < switching ? 4 - loss : loss))!;
    });
    const missed = (margin: number) => mean(shortfalls, (each) => Number(each > margin))!;
    const { margin } = heldOutMargin({ at: (lag) => (1 - 2 * switching) ** lag / 2 }, n);
    expect(missed(margin)).toBeLessThanOrEqual(0.05);
    expect(missed(heldOutMargin(zeroCurve, n).margin)).toBeGreaterThan(0.2);
  });
});

it('a λ that all rows cannot solve gives way to the best that they can, with its own error', () => {
  const path = [1e-9, 1e-6, 1e-3, 1].map((lambda, k) => ({
    lambda,
    error: [1, 3, 2, 9][k],
    standardError: 0,
  }));
  const solver = (least: number) => ({ solve: (lambda) => (lambda < least ? null : {}) }) as RidgePath;
  const validation = { path, best: path[0] } as Validation;
  expect(solvableFor(solver(1e-7), validation).best).toEqual({ lambda: 1e-3, error: 2, standardError: 0 });
  expect(() => solvableFor(solver(10), validation)).toThrow(/too extreme/);
});
