import { range } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { planFolds } from '../../../server/statistics/regression/folds';
import type { Span } from '../../../server/statistics/numerics/span';

it('no fold trains within the gap of a test row, and no row is tested twice', () => {
  const scheme = fc.constantFrom('blocked' as const, 'interleaved' as const, 'forward' as const);
  fc.assert(
    fc.property(scheme, fc.integer({ min: 10, max: 40_000 }), fc.nat(100), (scheme, rows, share) => {
      const gap = Math.floor((rows * share) / 2000);
      const { folds, reserve } = planFolds(scheme, rows, gap);
      const apart = (a: Span) => (b: Span) =>
        a.end + gap <= b.start || (scheme !== 'forward' && b.end + gap <= a.start);
      expect(folds.length).toBeGreaterThan(1);
      for (const { train, test } of folds)
        expect([...train, ...reserve].every((span) => test.every(apart(span)))).toBe(true);
      const tested = folds.flatMap(({ test }) => test.flatMap(({ start, end }) => range(start, end)));
      expect(new Set(tested).size).toBe(tested.length);
    }),
  );
});
