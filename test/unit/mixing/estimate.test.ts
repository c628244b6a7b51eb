import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { silentContext } from '../../context';
import { mixing } from '../../../server/analysis/mixing/analysis';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { excessTable } from '../../../server/statistics/mixing/excess-table';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { gaussianBeta } from '../../../server/statistics/mixing/gaussian/total-variation';
import { autoregression, type KnownProcess, randomSource, simulate } from '../../simulate/processes';
import reference from '../../simulate/reference-processes.json';
import { reportOn, tableOf } from '../../tables';

const known = (name: string) => (reference as KnownProcess[]).find((each) => each.name === name)!;
const errorOf = (beta: number[], truth: number[]) => mean(range(30), (i) => Math.abs(beta[i] - truth[i]))!;

describe('the default estimator', () => {
  it('finds the curve of a long series that lacks most of its values', () => {
    const { uniform } = randomSource(2);
    const values = simulate(known('ar2-cycle'), 140_000, 1).map((x) => (uniform() < 0.6 ? NaN : x));
    const { curve } = estimateMixing(unbrokenSeries(values));
    expect(errorOf(range(1, 31).map(curve.at), known('ar2-cycle').beta)).toBeLessThan(0.014);
  });

  it.each(reference as KnownProcess[])('is near the true curve of $name', (process) => {
    // 0.014 is the histogram estimator's error at its best setting, at this length.
    expect(errorOf(reportOn(simulate(process, 10_000, 5), { maxLag: 30 }).beta, process.beta)).toBeLessThan(
      0.014,
    );
  });

  it('is 0 on white noise', () => {
    const { beta, blocks } = reportOn(simulate(autoregression(), 5000, 1));
    expect(Math.max(...beta)).toBe(0);
    expect(blocks).toMatchObject({ independent: 1, cvGap: 0, thinning: 1 });
  });

  it('finds the decay (4/9)·2⁻ᵃ of the two-state chain', () => {
    const { decay } = reportOn(simulate(known('two-state'), 100_000, 1));
    expect(decay).toEqual({
      kind: 'exponential',
      scale: expect.closeTo(4 / 9, 1),
      rate: expect.closeTo(Math.LN2, 1),
    });
  });

  it('follows a memory of thousands of rows unasked', () => {
    const { beta, blocks } = reportOn(simulate(autoregression(0.999), 400_000, 1));
    // β ≈ ρᵃ/π for small ρᵃ, which is 0.01 at lag 3,459.
    expect(blocks!.thinning / 3459).toBeCloseTo(1, 0);
    expect(beta.length).toBeGreaterThan(blocks!.thinning);
  });

  it('gives a falling curve, the same each time and at any scale', () => {
    fc.assert(
      fc.property(
        fc.constantFrom(...(reference as KnownProcess[])),
        fc.nat(),
        fc.integer({ min: -30, max: 30 }),
        (process, seed, power) => {
          const values = simulate(process, 600, seed);
          const { beta } = reportOn(values);
          beta.forEach((value, i) => expect(value).toBeLessThanOrEqual((beta[i - 1] ?? 1) + 1e-12));
          expect(reportOn(values.map((x) => x * 1.5 * 2 ** power)).beta).toEqual(beta);
        },
      ),
      { numRuns: 20 },
    );
  });

  it('gives a report for any numbers at all', () => {
    const values = fc.array(
      fc.oneof(fc.double({ noDefaultInfinity: true }), fc.integer({ min: 0, max: 2 })),
      { minLength: 1, maxLength: 300, size: 'max' },
    );
    fc.assert(
      fc.property(values, (values) => {
        const { beta, lower, upper } = reportOn([5, ...values]);
        expect([...beta, ...lower, ...upper].filter((value) => !(value >= 0 && value <= 1))).toEqual([]);
      }),
    );
  });

  it('takes a few different numbers for noise, not for states', () => {
    expect(
      range(10).filter((seed) => reportOn(simulate(autoregression(), 30, seed)).beta[0] > 0.2).length,
    ).toBeLessThan(2);
  });

  it('ends where a rolling sum does', () => {
    const blocks = range(5).map(
      (seed) =>
        reportOn(simulate({ kind: 'arma', ar: [], ma: new Array(19).fill(1) }, 10_000, seed)).blocks!
          .independent,
    );
    expect(blocks.filter((block) => block >= 15 && block <= 40).length).toBeGreaterThan(3);
  });

  it('forgets a forward-filled value when its hold ends', () => {
    const noise = simulate(autoregression(), 400, 1);
    expect(reportOn(range(3, 4000).map((t) => noise[Math.floor(t / 10)])).blocks).toMatchObject({
      independent: 10,
      thinning: 10,
    });
  });

  it('is hardly moved by one wild value', () => {
    const values = simulate(autoregression(0.7), 5000, 2);
    const [clean, wild] = [values, values.with(2500, 1e12)].map(
      (each) => reportOn(each, { maxLag: 30 }).beta,
    );
    expect(errorOf(wild, clean)).toBeLessThan(0.002);
  });

  it.each([
    ['a third of the values at random', (draw: number) => draw < 1 / 3],
    ['every second value', (_: number, t: number) => t % 2 === 1],
    ['weekends', (_: number, t: number) => t % 7 > 4],
  ])('keeps lags as distances in time when it lacks %s', (_, lacks) => {
    const { uniform } = randomSource(3);
    const values = simulate(known('ar1-0.9'), 20_000, 4).map((x, t) => (lacks(uniform(), t) ? NaN : x));
    const { beta, ess } = reportOn(values, { maxLag: 30 }, { step: range(values.length) });
    expect(errorOf(beta, known('ar1-0.9').beta)).toBeLessThan(0.02);
    // n·(1 − ρ)/(1 + ρ): so strong a dependence leaves the missing rows little to add.
    expect(Math.abs(Math.log(ess! / (20_000 / 19)))).toBeLessThan(0.3);
  });

  it('pools short episodes without pairing across them', () => {
    const episodes = range(200).map((seed) => [...simulate(known('ar1-0.9'), 30, seed)]);
    const episode = episodes.flatMap((rows, k) => rows.map(() => k));
    const { beta, groups, verdict } = reportOn(episodes.flat(), { maxLag: 30 }, { episode });
    expect([groups, verdict]).toEqual([200, 'mixing']);
    expect(errorOf(beta, known('ar1-0.9').beta)).toBeLessThan(0.03);
  });

  it('says when autocorrelation misses the dependence', () => {
    const { findings, acf, beta } = reportOn(simulate(known('volatility-regimes'), 8000, 1));
    expect(findings.join()).toMatch(/autocorrelation misses/);
    expect(beta[0]).toBeGreaterThan(2 * acf[0]);
  });

  it('finds dependence that lies only across columns', () => {
    const lead = simulate(autoregression(), 4001, 1);
    const table = tableOf({
      a: lead.slice(1),
      b: simulate(autoregression(), 4000, 2).map((e, t) => e + lead[t]),
    });
    const verdicts = (joint: boolean) =>
      mixing(table, { columns: ['a', 'b'], joint }, silentContext).series.map(({ verdict }) => verdict);
    expect([verdicts(false), verdicts(true)]).toEqual([['independent', 'independent'], ['mixing']]);
  });

  it('maps joint minus product', () => {
    const { excess } = excessTable(unbrokenSeries(simulate(known('two-state'), 100_000, 1)), 1);
    // The stationary law is (2/3, 1/3), and state 1 never follows itself.
    expect(excess.flat()).toEqual([-1, 1, 1, -1].map((sign) => expect.closeTo(sign / 9, 2)));
  });

  it.each([0.2, 0.6, 0.9])('knows the β of a Gaussian pair with correlation %s', (rho) => {
    const grid = range(-6.995, 7, 0.01);
    let sum = 0;
    for (const x of grid)
      for (const y of grid)
        sum += Math.abs(
          Math.exp(-(x * x - 2 * rho * x * y + y * y) / (2 - 2 * rho * rho)) / Math.sqrt(1 - rho * rho) -
            Math.exp(-(x * x + y * y) / 2),
        );
    expect(gaussianBeta([rho])).toBeCloseTo((sum * 1e-4) / (4 * Math.PI), 3);
  });
});
