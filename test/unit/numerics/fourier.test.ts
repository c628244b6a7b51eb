import { range, sum } from 'd3-array';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { laggedProducts } from '../../../server/statistics/numerics/autocovariance';
import { powerSpectrum, realTransform } from '../../../server/statistics/numerics/fft';
import { autoregression, simulate } from '../../simulate/processes';

const x = simulate(autoregression(0.5), 2500, 1);
const largestGap = (ours: Float64Array, naive: number[]) =>
  Math.max(...naive.map((value, k) => Math.abs(value - ours[k])));

it.each([8, 256, 16, 64])('the transform of size %i is the sum that defines it', (size) => {
  const values = x.subarray(0, size);
  const at = (j: number, wave: typeof Math.cos) =>
    sum(values, (value, t) => value * wave((-2 * Math.PI * j * t) / size));
  const parts = range(size / 2 + 1).map((j) => [at(j, Math.cos), at(j, Math.sin)]);
  expect(largestGap(realTransform(values), parts.flat())).toBeLessThan(1e-9);
  expect(
    largestGap(
      powerSpectrum(values, size),
      parts.map(([real, imaginary]) => real ** 2 + imaginary ** 2),
    ),
  ).toBeLessThan(1e-8);
});

it('lagged products are those within each span about its mean, however the spans, lags and holes fall', () => {
  const holed = x.map((value, t) => (t % 97 ? value : NaN));
  const edges = fc.uniqueArray(fc.integer({ min: 0, max: x.length }), { minLength: 2, maxLength: 8 });
  const lags = fc.oneof(fc.integer({ min: 0, max: 300 }), fc.constantFrom(128, 256));
  fc.assert(
    fc.property(edges, lags, (unsorted, maxLag) => {
      const cuts = unsorted.toSorted((a, b) => a - b);
      const spans = cuts.slice(1).map((end, k) => ({ start: cuts[k], end, mean: k / 4 }));
      const naive = range(maxLag + 1).map((lag) =>
        sum(spans, ({ start, end, mean }) =>
          sum(range(start + lag, end), (t) => ((holed[t] - mean) * (holed[t - lag] - mean)) / 9),
        ),
      );
      expect(largestGap(laggedProducts(holed, spans, maxLag, 3), naive)).toBeLessThan(1e-9);
    }),
    { numRuns: 30 },
  );
});
