import { mean, range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { withSignals } from '../../../server/statistics/numerics/signals';
import { unitAr } from '../../simulate/processes';

const ROWS = 200;
const whole = [{ start: 0, end: ROWS }];

it('a running sum is the bounded recursion, in either direction', () => {
  const settings = [
    fc.constantFrom(0.3, 0.9, 1),
    fc.constantFrom(0.5, 4, Infinity),
    fc.constantFrom(1, -1),
  ] as const;
  fc.assert(
    fc.property(...settings, fc.nat(), (keep, limit, step, seed) => {
      const x = unitAr(0.3, ROWS, seed);
      const naive = new Float64Array(ROWS);
      for (const t of step > 0 ? range(ROWS) : range(ROWS).reverse())
        naive[t] = Math.max(-limit, Math.min(limit, keep * (naive[t - step] ?? 0) + x[t]));
      const centre = mean(naive)!;
      const sd = Math.sqrt(mean(naive, (value) => (value - centre) ** 2)!);
      withSignals(ROWS, 2, (signals) => {
        const input = signals.create();
        input.set(x);
        const ours = new Float32Array(
          input.buffer,
          signals.runningSum(input.byteOffset, keep, limit, step),
          ROWS,
        );
        expect(Math.max(...naive.map((value, t) => Math.abs((value - centre) / sd - ours[t])))).toBeLessThan(
          1e-3,
        );
      });
    }),
  );
});

it('products are the weighted sums, for lists of any length', () => {
  const series = range(7).map((k) => unitAr(0, ROWS, k + 1));
  fc.assert(
    fc.property(fc.integer({ min: 1, max: 6 }), fc.integer({ min: 1, max: 6 }), (left, right) =>
      withSignals(ROWS, series.length, (signals) => {
        const at = series.map((values) => {
          const signal = signals.create();
          signal.set(values);
          return signal.byteOffset;
        });
        const naive = range(left).map((i) =>
          range(right).map((j) =>
            expect.closeTo(
              sum(series[6], (w, t) => w * series[i][t] * series[j][t]),
              2,
            ),
          ),
        );
        const ours = signals.products(at.slice(0, left), at.slice(0, right), at[6], whole);
        expect(ours.map((row) => [...row])).toEqual(naive);
      }),
    ),
    { numRuns: 30 },
  );
});
