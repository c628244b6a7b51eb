import { deviation, mean, quantile, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { interval, type IntervalOptions, type IntervalResult } from '../../../server/statistics';
import { cosineSums } from '../../../server/statistics/intervals/cosines';
import { unitAr } from '../../simulate/processes';

const width = ({ lower, upper }: IntervalResult) => upper! - lower!;
const holds = ({ lower, upper }: IntervalResult, truth: number) => lower! <= truth && truth <= upper!;
const walkOf = (steps: Float64Array) => steps.map((_, t) => sum(steps.subarray(0, t + 1)));
/** Averaged over paths, since one standard error is itself uncertain. */
const typicalError = (resultOf: (seed: number) => IntervalResult) =>
  mean(range(20), (seed) => resultOf(seed).standardError!)!;
const expectAbout = (found: number, theory: number) => {
  expect(found / theory).toBeGreaterThan(0.85);
  expect(found / theory).toBeLessThan(1.3);
};

const x = unitAr(0.8, 400, 1);
const y = unitAr(0.8, 400, 2).map((value, t) => value + x[t]);
const QUESTIONS: IntervalOptions[] = [
  { statistic: 'mean' },
  { statistic: 'median' },
  { statistic: 'quantile', probability: 0.1 },
  { statistic: 'sd' },
  { statistic: 'sharpe' },
  { statistic: 'trend' },
  { statistic: 'correlation', with: y },
  { statistic: 'difference', with: y },
  { statistic: 'difference', split: 150 },
];

describe('estimates and standard errors', () => {
  it('cosine sums equal their definition', () => {
    const naive = range(1, 41).map((j) =>
      sum(x, (value, t) => value * Math.SQRT2 * Math.cos((Math.PI * j * (t + 0.5)) / 400)),
    );
    expect([...cosineSums(x, 40)].slice(1)).toEqual(naive.map((each) => expect.closeTo(each, 8)));
  });

  it('each estimate is the ordinary one', () => {
    const covariance = (a: Float64Array, b: Float64Array) =>
      (sum(a, (value, t) => value * b[t]) - (sum(a) * sum(b)) / 400) / 399;
    const rows = x.map((_, t) => t);
    const ordinary = [
      mean(x)!,
      quantile(x, 0.5)!,
      quantile(x, 0.1)!,
      deviation(x)!,
      mean(x)! / deviation(x)!,
      covariance(x, rows) / covariance(rows, rows),
      covariance(x, y) / deviation(x)! / deviation(y)!,
      mean(x)! - mean(y)!,
      mean(x.subarray(150))! - mean(x.subarray(0, 150))!,
    ];
    expect(QUESTIONS.map((options) => interval(x, options).estimate)).toEqual(
      ordinary.map((each) => expect.closeTo(each, 10)),
    );
  });

  // For an AR(1) of 0.5 the correlations sum to 3, their squares to 5/3, and (2/π)·arcsin of them to 2.31.
  const n = 3000;
  it.each<[IntervalOptions, number]>([
    [{ statistic: 'mean' }, 3],
    [{ statistic: 'median' }, (2.31 * Math.PI) / 2],
    [{ statistic: 'sd' }, 5 / 6],
    [{ statistic: 'sharpe' }, 3],
    [{ statistic: 'trend' }, 36 / n ** 2],
    [{ statistic: 'correlation', with: unitAr(0.5, n, 99) }, 5 / 3],
    [{ statistic: 'difference', split: n / 2 }, 12],
  ])('the standard error of statistic %# follows its asymptotic formula', (options, variance) => {
    expectAbout(
      typicalError((seed) => interval(unitAr(0.5, n, seed), options)),
      Math.sqrt(variance / n),
    );
  });

  it('a persistent series is covered, where independent rows would not be', () => {
    const results = range(300).map((seed) => interval(unitAr(0.95, 300, seed)));
    expect(mean(results, (result) => Number(holds(result, 0)))).toBeGreaterThan(0.89);
    expect(
      mean(results, ({ independent }) => Number(independent.lower < 0 && independent.upper > 0)),
    ).toBeLessThan(0.4);
  });

  it('the interval holds its estimate, grows with the level, and leaves 0 out just when p is small', () => {
    const values = fc
      .array(fc.integer({ min: -50, max: 80 }), { minLength: 8, maxLength: 60 })
      .filter((each) => new Set(each).size > 3);
    const question = fc.constantFrom<IntervalOptions>(...QUESTIONS.slice(0, 6), {
      statistic: 'difference',
      split: 4,
    });
    fc.assert(
      fc.property(values, question, (sample, options) => {
        const [narrow, wide] = [0.8, 0.99].map((level) => interval(sample, { ...options, level }));
        fc.pre(narrow.lower !== null);
        expect(
          holds(narrow, narrow.estimate) && holds(wide, narrow.lower!) && holds(wide, narrow.upper!),
        ).toBe(true);
        if (narrow.pValue !== null) expect(narrow.pValue >= 0.2).toBe(holds(narrow, 0));
      }),
    );
  });

  it.each([1e-150, 1e150])('a unit of %s changes nothing but the unit', (unit) => {
    for (const options of [...QUESTIONS.slice(0, 4), QUESTIONS[5], QUESTIONS[8]])
      expect(
        width(
          interval(
            x.map((value) => value * unit),
            options,
          ),
        ) /
          unit /
          width(interval(x, options)),
      ).toBeCloseTo(1, 6);
  });

  it('the block length follows the statistic', () => {
    const spells = unitAr(0.98, 4000, 1);
    const returns = unitAr(0, 4000, 2).map((value, t) => value * Math.exp(spells[t] / 2));
    expect(interval(returns).blockLength).toBeLessThan(6);
    expect(interval(returns, { statistic: 'sd' }).blockLength).toBeGreaterThan(30);
  });
});

describe('what is allowed for', () => {
  it('a season is not noise, and does not tilt a trend', () => {
    const noise = unitAr(0.3, 480, 1);
    const seasonal = noise.map((value, t) => value + 10 * Math.sin((2 * Math.PI * t) / 48));
    expect(interval(seasonal).seasons).toEqual([48]);
    expect(width(interval(seasonal)) / width(interval(noise))).toBeCloseTo(1, 0);
    expect(holds(interval(seasonal, { statistic: 'trend' }), 0)).toBe(true);
    expect(width(interval(seasonal, { statistic: 'trend' }))).toBeLessThan(0.01);
  });

  it('a trend counts the rows of a hole as time', () => {
    const line = x.map((value, t) => (t > 100 && t < 300 ? NaN : value + t));
    expect(interval(line, { statistic: 'trend' }).estimate).toBeCloseTo(1, 2);
  });

  it.each([true, false])('a factor common to all series counts once, with chains %s', (chains) => {
    const panel = (seed: number) => {
      const factor = unitAr(0, 300, 1000 + seed);
      return range(12).map((k) => unitAr(0, 300, 20 * seed + k).map((value, t) => value + factor[t]));
    };
    expectAbout(
      typicalError((seed) => interval(panel(seed), { chains })),
      Math.sqrt((1 + 1 / 12) / 300),
    );
  });

  it.each([true, false])('series at different levels count as one value each, with chains %s', (chains) => {
    const panel = (seed: number) =>
      Array.from(unitAr(0, 30, 5000 + seed), (level, k) =>
        unitAr(0, 60, 40 * seed + k).map((value) => value + level),
      );
    expectAbout(
      typicalError((seed) => interval(panel(seed), { chains })),
      Math.sqrt(1 / 30),
    );
  });

  it.each(QUESTIONS.filter(({ statistic }) => statistic !== 'median' && statistic !== 'quantile'))(
    'one wild value shrinks neither the interval nor the block length of a $statistic',
    (options) => {
      const clean = interval(x, options);
      for (const wild of [40, -1e6]) {
        const spoilt = interval(x.with(200, wild), options);
        expect(width(spoilt) / width(clean)).toBeGreaterThan(0.95);
        expect(spoilt.blockLength / clean.blockLength).toBeGreaterThan(0.8);
      }
    },
  );

  it('a short period at a far level is a difference, not wild values', () => {
    const result = interval(
      x.map((value, t) => value + (t < 395 ? 0 : 1000)),
      { statistic: 'difference', split: 395 },
    );
    expect(result.lower).toBeGreaterThan(990);
  });

  it('a random walk has a drift but no mean, and two of them no correlation', () => {
    const [first, second] = [1, 2].map((seed) => walkOf(unitAr(0, 2000, seed)));
    expect(interval(first)).toMatchObject({
      wandering: 'yes',
      lower: null,
      upper: null,
      standardError: null,
    });
    expect(interval(first, { statistic: 'correlation', with: second }).lower).toBeNull();
    // The least-squares slope of a walk has a variance of 6/(5n).
    expectAbout(interval(first, { statistic: 'trend' }).standardError!, Math.sqrt(1.2 / 2000));
  });

  it("a share's interval stays between 0 and 1", () => {
    expect(interval(range(200).map((t) => Number(t >= 90 && t < 96))).lower).toBe(0);
  });

  it('five rows get an interval, and a constant one of no width', () => {
    expect(width(interval([1, 2, 4, 3, 5]))).toBeGreaterThan(3.9);
    expect(interval([2, 2, 2, 2, 2])).toMatchObject({ lower: 2, upper: 2 });
  });

  it.each<[number[], IntervalOptions, RegExp]>([
    [[1, 2], {}, /more than 3 values/],
    [[2, 2, 2, 2], { statistic: 'sharpe' }, /Every value is the same/],
    [[1, 2, 3, 4], { statistic: 'quantile' }, /needs probability/],
    [[1, 2, 3, 4], { probability: 0.1 }, /no effect/],
    [[1, 2, 3, 4], { statistic: 'correlation', with: [1, 2] }, /same length/],
    [[1, 2, 3, 4], { statistic: 'difference', split: 1 }, /on each side/],
    [[1, 2, 3, 4], { level: 95 }, /level must be/],
  ])('%j with %j is refused with its cause', (values, options, cause) => {
    expect(() => interval(values, options)).toThrow(cause);
  });
});
