import { cumsum, range, sum } from 'd3-array';
import { describe, expect, it } from 'vitest';
import { batchMeansOf } from '../../../server/statistics/mixing/verdict/batch-means';
import { findDrift } from '../../../server/statistics/mixing/verdict/drift';
import { solvePositive } from '../../../server/statistics/numerics/solve-positive';
import { standardised } from '../../../server/statistics/numerics/summary';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { verdictCases } from '../../bench/accuracy/verdict-cases';
import { rowsOf, verdictOn } from '../../bench/accuracy/verdicts';
import { autoregression, fractionalNoise, simulate } from '../../simulate/processes';
import { reportOn } from '../../tables';

describe('verdicts', () => {
  it.each(verdictCases.filter((each) => rowsOf(each) <= 10_000))(
    'calls $name $expected on most paths',
    (each) => {
      expect(
        range(5).filter((seed) => verdictOn(each, seed) === each.expected).length,
      ).toBeGreaterThanOrEqual(3);
    },
  );

  const noise = simulate(autoregression(0.5), 3000, 1);
  it.each([
    ['a random walk', cumsum(noise), 'nonstationary', 'difference'],
    ['a price', cumsum(noise).map((x) => 100 * Math.exp(x / 100)), 'nonstationary', 'log-return'],
    ['a trend', noise.map((x, t) => x + t / 500), 'nonstationary', 'detrend'],
    ['a burn-in', noise.map((x, t) => x + 20 * Math.exp(-t / 80)), 'nonstationary', 'drop-burn-in'],
    ['a season', noise.map((x, t) => x + 3 * Math.sin((Math.PI * t) / 12)), 'periodic', 'deseason'],
  ])('withholds block sizes for %s, and its first remedy works', (_, values, verdict, transform) => {
    const report = reportOn(values, { structure: 'none' });
    expect(report).toMatchObject({ verdict, blocks: null });
    expect(report.beta.length).toBeGreaterThan(0);
    expect(report.remedies[0].options.transforms).toEqual([transform]);
    expect(reportOn(values, report.remedies[0].options).verdict).toBe('mixing');
  });

  it('lists the checks up to the one that decides, with what each found', () => {
    const { checks } = reportOn(noise.slice(0, 60), { structure: 'none' });
    expect(checks.at(-1)).toEqual({ name: 'rows', statistic: 60, threshold: 100, decisive: true });
    expect(checks.slice(0, -1).map(({ name, decisive }) => [name, decisive])).toEqual([
      ['monotone', false],
      ['cycle', false],
      ['drift', false],
    ]);
    // An AR(0.5) forgets by a factor e every 1.44 rows, which counts as 1 or 2.
    const { statistic } = reportOn(noise).checks.find(({ name }) => name === 'forgetting');
    expect([1500, 3000]).toContain(statistic);
  });

  it.each([
    ['line', 'trend', [(u) => u]],
    ['parabola', 'trend', [(u) => u, (u) => -u * u]],
    ['step', 'shift', [(u) => Number(u >= 0.6)]],
  ])('gives a %s the share that least squares does, also around a hole', (_, shape, terms) => {
    const rows = range(500).filter((t) => t < 50 || t >= 150);
    const given = new Float64Array(500).fill(NaN);
    for (const t of rows) given[t] = (t % 3) + 40 * sum(terms, (term) => term(t / 500));
    const values = standardised(given);
    const columns = [() => 1, ...terms].map((term) => rows.map((t) => term(t / 500)));
    const moments = columns.map((column) => sum(rows, (t, k) => column[k] * values[t]));
    const sizes = solvePositive((i, j) => sum(rows, (_t, k) => columns[i][k] * columns[j][k]), moments, 0);
    const share = sum(sizes, (size, i) => size * moments[i]) / rows.length;

    const { runs } = unbrokenSeries(values);
    const present = Uint8Array.from(given, (value) => Number(!Number.isNaN(value)));
    const batches = batchMeansOf({ values, present, runs, n: rows.length }, runs);
    expect(findDrift(batches)).toMatchObject({ shape, share: expect.closeTo(share, 8) });
  });

  it('says how many rows a short series needs', () => {
    const report = reportOn(noise.slice(0, 60));
    expect(report).toMatchObject({ verdict: 'too-short', blocks: null });
    expect(report.rowsNeeded).toBeGreaterThan(60);
  });

  it('never lets a steady cycle be forgotten', () => {
    expect(
      reportOn(
        noise.map((x, t) => x + 3 * Math.sin((Math.PI * t) / 12)),
        { maxLag: 1400 },
      ).beta.at(-1),
    ).toBeGreaterThan(0.25);
  });

  it('gives the week as the period of a daily and a fainter weekly cycle', () => {
    const wave = (t: number, period: number) => Math.sin((2 * Math.PI * t) / period);
    const values = simulate(autoregression(0.3), 4000, 1).map(
      (x, t) => x + 3 * wave(t, 24) + 2 * wave(t, 168),
    );
    expect(reportOn(values).period).toBe(168);
  });

  it('leaves nothing of an exact cycle', () => {
    expect(
      reportOn(
        noise.map((_, t) => noise[t % 97]),
        { transforms: ['deseason'] },
      ).verdict,
    ).toBe('constant');
  });

  it('never gives block sizes for a walk with drift', () => {
    const walks = range(25).map((seed) =>
      cumsum(simulate(autoregression(0.4), 1000, seed), (step) => step + 0.2),
    );
    expect(walks.filter((walk) => reportOn(walk).blocks)).toEqual([]);
  });

  it('gives a constant no curve', () => {
    expect(reportOn(noise.map(() => 7))).toMatchObject({
      verdict: 'constant',
      beta: [],
      blocks: null,
      ess: null,
    });
  });

  it('says that slow decay breaks the regression theory', () => {
    const { verdict, findings, decay } = reportOn(fractionalNoise(0.3, 20_000, 1));
    expect([verdict, decay!.kind]).toEqual(['slow', 'polynomial']);
    expect(findings.join()).toMatch(/A1/);
  });

  it('calls chains that disagree nonstationary', () => {
    const chain = range(3000).map((t) => Math.floor(t / 1000));
    const { verdict, rhat } = reportOn(
      noise.map((x, t) => x + 2 * chain[t]),
      {},
      { chain },
    );
    expect(verdict).toBe('nonstationary');
    expect(rhat).toBeGreaterThan(1.1);
  });

  it.each(['abs', 'square'] as const)('finds nothing left of a random sign after %s', (transform) => {
    const sizes = simulate(autoregression(), 3000, 2);
    const signed = noise.map((x, t) => Math.sign(x) * Math.abs(sizes[t]));
    expect([reportOn(signed).verdict, reportOn(signed, { transforms: [transform] }).verdict]).toEqual([
      'mixing',
      'independent',
    ]);
  });
});
