import { range, sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { mixing } from '../../../server/analysis/mixing/analysis';
import { seriesPlots } from '../../../server/contract/reports/answer';
import { crossProducts } from '../../../server/statistics/lead-lag/cross-products';
import { leadLagOf } from '../../../server/statistics/lead-lag/lead-lag';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { silentContext } from '../../context';
import { simulate, unitAr } from '../../simulate/processes';
import { tableOf } from '../../tables';

const leadOf = (x: Float64Array, y: Float64Array) => leadLagOf(unbrokenSeries(x), y);
const cause = unitAr(0, 4000, 1);
const effect = unitAr(0, 4000, 2).map((noise, t) => noise - (cause[t - 7] ?? 0) / 2);

describe('lead and lag', () => {
  it('finds the leader, its lag, its sign and its share of the variance, in either order', () => {
    const { leader, forward, backward } = leadOf(cause, effect);
    expect(leader).toBe('first');
    expect(forward.peak).toMatchObject({ lag: 7, sign: -1, share: expect.closeTo(0.25 / 1.25, 1) });
    expect(backward.peak).toBeNull();
    expect(leadOf(effect, cause).leader).toBe('second');
  });

  it('sums the products at each lag within the runs, and in a panel by date', () => {
    const runs = [0, 1, 2].map((group) => ({ start: 50 * group, end: 50 * group + 50, group }));
    const earlier = cause.slice(0, 150).map((_, t) => (t === 60 ? 0 : cause[t % 50]));
    const values = earlier.map((_, t) => effect[t % 50]);
    const dates = Int32Array.from(values, (_, t) => t % 50);
    const productsAt = (lag: number, rows: number[]) =>
      rows.filter((t) => t % 50 >= lag).map((t) => earlier[t - lag] * values[t]);
    const byLag = (total: (lag: number) => number) =>
      range(1, 10).map((lag) => expect.closeTo(total(lag), 9));
    const { totals, squares, pairs } = crossProducts(earlier, { values, runs }, 9);
    expect([...totals]).toEqual(byLag((lag) => sum(productsAt(lag, range(150)))));
    expect([...squares]).toEqual(byLag((lag) => sum(productsAt(lag, range(150)), (each) => each ** 2)));
    expect([...pairs]).toEqual(byLag((lag) => 3 * (50 - lag) - 1));
    expect([...crossProducts(earlier, { values, runs, dates }, 9).squares]).toEqual(
      byLag((lag) => sum(range(50), (date) => sum(productsAt(lag, range(date, 150, 50))) ** 2)),
    );
  });

  it('finds a lead that no correlation shows', () => {
    const squared = unitAr(0, 4000, 2).map((noise, t) => noise + (cause[t - 3] ?? 0) ** 2);
    expect(leadOf(cause, squared).forward).toMatchObject({ from: 'distance', to: 'level', peak: { lag: 3 } });
  });

  const state = (seed: number) =>
    simulate(
      {
        kind: 'chain',
        transition: [
          [0.97, 0.03],
          [0.05, 0.95],
        ],
      },
      300,
      seed,
      50,
    );
  const season = (seed: number) =>
    unitAr(0.5, 300, seed).map((x, t) => x + 3 * Math.sin((Math.PI * t) / 6 + seed));
  it.each(Object.entries({ persistent: (seed: number) => unitAr(0.98, 300, seed), state, season }))(
    'independent %s series seldom get a lead',
    (_, path) => {
      expect(
        range(80).filter((seed) => leadOf(path(seed), path(1000 + seed)).leader).length,
      ).toBeLessThanOrEqual(4);
    },
  );

  const jointly = (a: Float64Array, b: Float64Array) =>
    mixing(tableOf({ a, b }), { columns: ['a', 'b'], joint: true }, silentContext).series[0];

  it('a joint report names the leader, and draws each column under its own name', () => {
    const report = jointly(effect.subarray(0, 500), cause.subarray(0, 500));
    expect(report.joint!.leadLag).toMatchObject({ leader: 'b', lag: 7 });
    expect(seriesPlots(report).map(({ layers: [{ label, y }] }) => [label, y[0]])).toEqual([
      ['a', expect.closeTo(effect[0], 4)],
      ['b', expect.closeTo(cause[0], 4)],
    ]);
  });

  it('calm and wild spells in one column are not called a lead', () => {
    const report = jointly(
      simulate({ kind: 'garch', arch: 0.2, carry: 0.75 }, 2000, 5),
      cause.subarray(0, 2000),
    );
    expect(report.joint!.leadLag!.leader).toBeNull();
    expect(report.findings.join(' ')).not.toMatch(/lead/);
  });
});
