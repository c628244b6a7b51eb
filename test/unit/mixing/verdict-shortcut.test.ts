import { cumsum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { NO_SUPPORT } from '../../../server/statistics/mixing/support';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { tapered } from '../../../server/statistics/structure/filters';
import { unitAr } from '../../simulate/processes';

const noise = Float64Array.from(unitAr(0, 1500, 1));

describe('counting on held-out rows', () => {
  it.each([
    { verdict: 'periodic', counts: false, values: noise.map((each, t) => each + (t % 24 < 8 ? 4 : 0)) },
    { verdict: 'nonstationary', counts: false, values: cumsum(noise, (each) => each + 0.2) },
    {
      verdict: 'mixing',
      counts: true,
      values: noise.map((each, t) => 0.3 * each + (noise[t - 1] ?? 0) ** 2),
    },
  ])('for a series that is $verdict: $counts', ({ verdict, counts, values }) => {
    const estimate = estimateMixing(unbrokenSeries(values));
    expect(estimate.verdict).toBe(verdict);
    expect(estimate.band.support.lowerBound !== NO_SUPPORT.lowerBound).toBe(counts);
  });
});

it('the Hann window stays true over a long series', () => {
  const n = 300_000;
  const window = tapered(new Float64Array(n).fill(1));
  for (const t of [0, 1234, n / 2, n - 777])
    expect(window[t]).toBeCloseTo(Math.sin((Math.PI * (t + 0.5)) / n) ** 2, 9);
});
