import { cumsum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { NO_SUPPORT } from '../../../server/statistics/mixing/support';
import { plainlyDriftsOrCycles } from '../../../server/statistics/mixing/verdict/plain-signs';
import { unbrokenSeries } from '../../../server/statistics/series/series';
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

it('counts nothing for a trial to which the linear models give no sizes', () => {
  const series = unbrokenSeries(noise.map((each, t) => (t > 750 ? 4 * each : each)));
  const [whole, trial] = [false, true].map((onlyForSizes) => estimateMixing(series, { onlyForSizes }));
  expect([whole.diagnosis, trial.diagnosis]).toEqual(
    Array(2).fill({ verdict: 'nonstationary', cause: 'spread' }),
  );
  expect(whole.band.support.lowerBound).not.toBe(NO_SUPPORT.lowerBound);
  expect(trial.band.support.lowerBound).toBe(NO_SUPPORT.lowerBound);
});

it.each([
  ['a trend', true, (t: number) => t / 30_000],
  ['a cycle', true, (t: number) => Math.sin(t / 4)],
  ['neither', false, () => 0],
])('a long series with %s is dropped as a remedy before any fit: %s', (_, dropped, signal) => {
  const values = unitAr(0.9, 60_000, 1).map((each, t) => each + signal(t));
  expect(plainlyDriftsOrCycles(unbrokenSeries(values))).toBe(dropped);
});
