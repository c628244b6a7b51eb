import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assess } from '../../../server/statistics/assessment/assess';
import { meanEss } from '../../../server/statistics/blocks/effective-sample-size';
import { seriesFrom } from '../../../server/statistics/library/input';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { scoresOf } from '../../../server/statistics/mixing/scores';
import { prepare } from '../../../server/statistics/preparation/steps';
import {
  chainCases,
  groupsOf,
  metropolis,
  panelCases,
  withFactor,
} from '../../bench/accuracy/verdict-group-cases';
import { rowsOf, verdictOn } from '../../bench/accuracy/verdicts';
import { randomSource, unitAr } from '../../simulate/processes';
import { reportOn } from '../../tables';

const panel = (groups) => seriesFrom(groups, { chains: false });
const reportOnChains = (chains) =>
  reportOn(
    chains.flatMap((draws) => [...draws]),
    {},
    { chain: chains.flatMap((draws, chain) => [...draws].map(() => chain + 1)) },
  );
const logRatio = (found, truth) => Math.abs(Math.log(found / truth));

it.each([...panelCases, ...chainCases].filter((each) => rowsOf(each) <= 30_000))(
  'calls $name $expected',
  (each) => {
    expect(verdictOn(each, 1)).toBe(each.expected);
  },
);

it('gives finite figures or none for any ragged groups with holes and ties', () => {
  const value = fc.oneof(
    fc.integer({ min: 0, max: 3 }),
    fc.double({ min: -9, max: 9, noNaN: true }),
    fc.constant(NaN),
  );
  const group = fc
    .tuple(
      fc.array(value, { minLength: 1, maxLength: 60, size: 'max' }),
      fc.constantFrom(0, 50),
      fc.constantFrom(0, 1, 1),
    )
    .map(([values, level, spread]) => values.map((each) => level + spread * each));
  fc.assert(
    fc.property(fc.array(group, { minLength: 2, maxLength: 12 }), fc.boolean(), (groups, chains) => {
      fc.pre(groups.flat().some(Number.isFinite));
      const { estimate, ess, essMean, rhat } = assess([seriesFrom(groups, { chains })]);
      const figures = [
        ess,
        essMean,
        rhat,
        estimate.curve.at(1),
        ...estimate.checks.map((check) => check.statistic),
      ];
      expect(figures.filter((figure) => figure !== null && !Number.isFinite(figure))).toEqual([]);
    }),
    { numRuns: 20 },
  );
});

describe('panels', () => {
  it('finds no memory in thousands of short series with their own means and spreads', () => {
    const series = groupsOf(2000, 19, 0, 1, (x, _, group) => (1 + (group % 3)) * x + (group % 7));
    expect(estimateMixing(panel(series)).verdict).toBe('independent');
  });

  it("gives the same scores whatever the groups' levels and units", () => {
    const scoresWith = (gap, unit) =>
      scoresOf(panel(groupsOf(8, 40, 0.3, 1, (x, _, group) => (x + gap * group) * unit ** group))).level
        .values;
    fc.assert(
      fc.property(
        fc.integer({ min: 3, max: 1000 }),
        fc.double({ min: 1, max: 3, noNaN: true }),
        (gap, unit) => {
          expect(scoresWith(gap, unit)).toEqual(scoresWith(10, 1));
        },
      ),
      { numRuns: 10 },
    );
  });

  it('calls series that each hold one value constant', () => {
    expect(assess([panel(groupsOf(10, 60, 0, 1, (_x, _t, group) => group))])).toMatchObject({
      estimate: { verdict: 'constant' },
      ess: null,
    });
  });

  it('aligns series that start on different dates', () => {
    const series = withFactor(10, 400, 0, 0.9, 1).map((rows, group) => rows.subarray(10 * group));
    const dates = series.flatMap((rows, group) => range(10 * group, 10 * group + rows.length));
    expect(estimateMixing({ ...panel(series), dates })).toMatchObject({
      verdict: 'independent',
      subpanel: { groups: 1 },
    });
  });
});

describe('the effective size', () => {
  // The variance of the mean of m rows of an AR(1), over that of m independent ones.
  const inflation = (rho, m) => (1 + rho) / (1 - rho) - (2 * rho * (1 - rho ** m)) / (m * (1 - rho) ** 2);

  it.each([
    [200, 30, 0.7],
    [100, 88, 0.6],
    [1000, 6, 0.5],
  ])('holds on every path of %i series of %i rows', (count, rows, rho) => {
    for (const seed of range(20)) {
      const size = meanEss(seriesFrom(groupsOf(count, rows, rho, seed)));
      expect(logRatio(size, (count * rows) / inflation(rho, rows))).toBeLessThan(0.3);
    }
  });

  it("of a panel's mean counts the common factor", () => {
    const sizes = range(10).map((seed) => meanEss(panel(withFactor(20, 300, 0, 0.5, seed))));
    expect(logRatio(mean(sizes), 6000 / (1 + 19 * 0.5))).toBeLessThan(0.2);
  });

  it('of a mean follows rare bursts, which the ranks hide', () => {
    const { normal } = randomSource(1);
    const starts = [900, 3500, 4400, 7100, 9800, 11_000, 14_300, 15_200, 17_900, 19_000];
    const values = range(20_000).map((t) => normal() + 20 * Number(starts.some((s) => t >= s && t < s + 40)));
    // Bursts add a variance of 400·0.02·0.98 that lasts 40 rows, to the noise's 1.
    const truth = (20_000 * (1 + 7.84)) / (1 + 7.84 * 40);
    const { ess, essMean } = assess([seriesFrom(values)]);
    expect(logRatio(essMean, truth)).toBeLessThan(0.2);
    expect(ess).toBeGreaterThan(3 * truth);
  });

  it('is explained where it exceeds the rows', () => {
    expect(reportOn(unitAr(-0.5, 1000, 1)).summary).toMatch(/count as about [23],\d00, as neighbours offset/);
  });
});

describe('chains', () => {
  it('names the chain that is off, and by how much', () => {
    const { summary, findings } = reportOnChains(
      groupsOf(4, 1000, 0, 1, (x, _, chain) => x - 0.8 * Number(chain === 2)),
    );
    expect(summary).toMatch(/Chain 3 lies 0\.[78]\d* SD below the others/);
    expect(findings).toContain('Within each chain the draws are independent.');
  });

  it('names the chain that sticks, and where', () => {
    const chains = groupsOf(4, 500, 0.5, 1);
    chains[1].fill(0.25, 300);
    expect(reportOnChains(chains).summary).toMatch(/Chain 2 is stuck at one value from draw 301 to 500/);
  });

  it('finds a far start that is over in too few draws to show in the ranks', () => {
    const startingAt = (first) =>
      estimateMixing(
        seriesFrom(groupsOf(4, 1000, 0, 1, (x, t, chain) => (chain === 1 && t < 3 ? first / 2 ** t : x))),
      );
    const { diagnosis, checks } = startingAt(100);
    expect(checks.at(-1)).toMatchObject({ name: 'far-start', decisive: true });
    expect(diagnosis).toMatchObject({ cause: 'burn-in', row: expect.toSatisfy((rows) => rows >= 3) });
    expect(startingAt(5).verdict).toBe('independent');
  });

  it('never advises differencing draws', () => {
    const drifting = groupsOf(2, 500, 0.5, 1, (x, t) => 10 + x + t / 100);
    const { verdict, remedies } = reportOnChains(drifting);
    expect(verdict).toBe('nonstationary');
    expect(JSON.stringify(remedies)).not.toMatch(/difference|log-return|detrend/);
  });

  it('drops a burn-in that cancels in the mean of the chains', () => {
    const chains = seriesFrom(metropolis([-40, 40], 1500, 0.7, 1));
    const { series } = prepare(chains, [{ kind: 'drop-burn-in' }]);
    const kept = series.values.filter((value) => !Number.isNaN(value));
    expect(Math.max(...kept.map(Math.abs))).toBeLessThan(4.5);
    expect(kept.length).toBeGreaterThan(2200);
  });
});
