import { median, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assess } from '../../../server/statistics/assessment/assess';
import { bootstrapLengths } from '../../../server/statistics/blocks/bootstrap';
import { effectiveSampleSize } from '../../../server/statistics/blocks/effective-sample-size';
import { independentBlocks } from '../../../server/statistics/blocks/independent';
import { thinningInterval } from '../../../server/statistics/blocks/thinning';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { autoregression, simulate } from '../../simulate/processes';
import { reportOn } from '../../tables';
import arch from '../references/arch.json';

describe('block sizes', () => {
  it.each(arch)("bootstrap lengths equal arch's on $name", ({ values, stationary, circular }) => {
    expect(bootstrapLengths(unbrokenSeries(Float64Array.from(values)))).toMatchObject({
      stationary: expect.closeTo(stationary, 8),
      circular: expect.closeTo(circular, 8),
    });
  });

  it.each([30, 1e3, -1e12])('a wild value of %s leaves the bootstrap lengths as they were', (wild) => {
    const values = simulate(autoregression(0.9), 500, 1).map((value) => value / 4);
    const lengthOf = (each: Float64Array) => bootstrapLengths(unbrokenSeries(each)).stationary;
    expect(lengthOf(values.with(100, wild)) / lengthOf(values)).toBeCloseTo(1, 1);
  });

  it.each([1, 2])('a common factor does not lengthen the bootstrap blocks of %i column(s)', (count) => {
    const [groups, dates] = [10, 150];
    const runs = range(groups).map((group) => ({ start: group * dates, end: (group + 1) * dates, group }));
    const panel = (seed) => {
      const factor = simulate(autoregression(0), dates, seed);
      const noise = simulate(autoregression(0), groups * dates, seed + 100);
      return { values: noise.map((own, t) => factor[t % dates] + 0.2 * own), runs };
    };
    const lengths = range(9).map(
      (seed) => assess(range(count).map((k) => panel(1 + seed + 20 * k))).bootstrap.stationary,
    );
    // One such series by itself gets a length of 1 or 2 as a rule.
    expect(median(lengths)).toBeLessThan(3);
  });

  it('the independent block is the shortest with (μ − 1)·β(a) ≤ δ', () => {
    const share = fc.double({ min: 0.001, max: 0.5, noNaN: true });
    fc.assert(
      fc.property(fc.integer({ min: 4, max: 5000 }), share, share, (n, rate, delta) => {
        const at = (lag: number) => Math.exp(-rate * lag);
        const length = range(1, n).find((a) => (Math.floor(n / (2 * a)) - 1) * at(a) <= delta)!;
        const count = Math.floor(n / (2 * length));
        expect(independentBlocks({ at }, n, delta)).toMatchObject({
          length,
          count,
          residual: n % (2 * length),
        });
      }),
    );
  });

  it('thinning is the first lag with β ≤ 0.01', () => {
    expect(thinningInterval({ at: (lag) => (4 / 9) * 2 ** -lag }, 1000)).toBe(6);
  });

  it('the gap is the thinning less one, plus the horizon', () => {
    const { blocks } = reportOn(simulate(autoregression(0.8), 3000, 1), { horizon: 7 });
    expect(blocks!.cvGap).toBe(blocks!.thinning + 6);
  });

  it.each([0, 0.5, 0.9, -0.4])('the effective size of an AR %s is n·(1 − ρ)/(1 + ρ)', (rho) => {
    const ess = effectiveSampleSize(unbrokenSeries(simulate(autoregression(rho), 200_000, 1)))!;
    expect(ess / ((200_000 * (1 - rho)) / (1 + rho))).toBeCloseTo(1, 1);
  });
});
