// The WebAssembly loops against their definitions, written out naively.
import { deviation, mean, median, range, sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bridged, despiked, fenced, highPassed, tapered } from '../../../server/statistics/structure/filters';
import {
  batchesOf,
  cosineTransform,
  inverseTransform,
} from '../../../server/statistics/structure/level/cosines';
import { runLoop } from '../../../server/statistics/structure/loops';
import { cycleOfPeriod, wavesAlong } from '../../../server/statistics/structure/seasons/cycle';
import { fitHarmonics } from '../../../server/statistics/structure/seasons/harmonics';
import { periodogramOf } from '../../../server/statistics/structure/seasons/periodogram';
import { unitAr } from '../../simulate/processes';

const { cos, sin, PI } = Math;
const close = (values, digits = 8) => Array.from(values, (value: number) => expect.closeTo(value, digits));
const numbers = fc
  .array(fc.integer({ min: -50, max: 50 }), { minLength: 8, maxLength: 60 })
  .map((values) => Float64Array.from(values));
const forAnyNumbers = (check: (values: Float64Array) => void) =>
  fc.assert(fc.property(numbers, check), { numRuns: 25 });

describe('filters', () => {
  it('bridge holes by straight lines, and hold the ends', () => {
    expect([...bridged(Float64Array.of(NaN, 1, NaN, NaN, 7, NaN))]).toEqual([1, 1, 3, 5, 7, 7]);
  });

  it('take out the centred moving average of the values that are present', () => {
    forAnyNumbers((values) => {
      values[4] = NaN;
      const inner = range(2, values.length - 2).filter((t) => t !== 4);
      const averageAt = (t: number) => {
        const near = range(t - 2, t + 3).filter((s) => s !== 4);
        const weightOf = (s: number) => (Math.abs(s - t) === 2 ? 0.5 : 1);
        return sum(near, (s) => weightOf(s) * values[s]) / sum(near, weightOf);
      };
      const rest = highPassed(values, 4);
      expect(inner.map((t) => rest[t])).toEqual(close(inner.map((t) => values[t] - averageAt(t))));
    });
  });

  it('fence a wild value in to one width of the bulk beyond it', () => {
    const values = Float64Array.from(range(101)).with(0, -1e9).with(100, 1e9);
    expect([...fenced(values)]).toEqual([1 - 98, ...range(1, 100), 99 + 98]);
  });

  it('cut a spike short, and leave a step', () => {
    const values = unitAr(0, 400, 1).map((x, t) => x + (t >= 200 ? 100 : 0));
    const calm = despiked(values.with(50, 1e6));
    expect(Math.abs(calm[50] - median(values.subarray(0, 200)))).toBeLessThan(1e6 / 1000);
    expect([...calm.subarray(195, 205)]).toEqual([...values.subarray(195, 205)]);
  });

  it('keep the Hann window true over a long series', () => {
    const n = 300_000;
    const window = tapered(new Float64Array(n).fill(1));
    for (const t of [0, 1234, n / 2, n - 777])
      expect(window[t]).toBeCloseTo(sin((PI * (t + 0.5)) / n) ** 2, 9);
  });
});

describe('the cosine transform', () => {
  const naive = (values: Float64Array, m = values.length) =>
    range(1, m).map((j) => Math.sqrt(2 / m) * sum(values, (x, k) => x * cos((PI * j * (k + 0.5)) / m)));

  it('follows its definition, and inverts to the centred values', () => {
    forAnyNumbers((values) => {
      const batches = batchesOf(values);
      const coefficients = cosineTransform(values, batches);
      expect([...coefficients]).toEqual(close(naive(values)));
      expect([...inverseTransform(coefficients, batches)]).toEqual(
        close(values.map((x) => x - mean(values))),
      );
    });
  });

  it('scores each step as a weighted regression on it does', () => {
    forAnyNumbers((values) => {
      const m = values.length;
      const residuals = Float64Array.from(naive(values));
      const variances = residuals.map((_, j) => 1 + 10 / (j + 1));
      const inputs = [residuals, variances, batchesOf(values).table];
      const [scores] = runLoop('stepScores', { inputs, results: [m], scratch: [m, m] });
      const scoreOf = (batch: number) => {
        const step = naive(values.map((_, k) => Number(k >= batch)));
        return (
          sum(step, (s, j) => (s * residuals[j]) / variances[j]) ** 2 /
          sum(step, (s, j) => (s * s) / variances[j])
        );
      };
      expect([...scores.subarray(1)]).toEqual(close(range(1, m).map(scoreOf), 6));
    });
  });
});

describe('waves', () => {
  const harmonics = [
    { order: 1, a: 2, b: -1 },
    { order: 2, a: 0, b: 0 },
    { order: 3, a: 0.5, b: 1.5 },
  ];
  const season = Float64Array.from(range(600), (t) =>
    sum(harmonics, ({ order, a, b }) => a * cos((PI * order * t) / 6) + b * sin((PI * order * t) / 6)),
  );

  it('add up along a cycle', () => {
    expect([...wavesAlong(cycleOfPeriod(12, 600), harmonics)]).toEqual(close(season));
  });

  it('are recovered from under a line, through holes', () => {
    const values = season.map((x, t) => (t % 37 ? x + t / 10 : NaN));
    const fit = fitHarmonics(values, cycleOfPeriod(12, 600), 3);
    expect(fit.harmonics.flatMap(({ a, b }) => [a, b])).toEqual(
      close(
        harmonics.flatMap(({ a, b }) => [a, b]),
        1,
      ),
    );
    expect(deviation(fit.residuals)).toBeLessThan(0.05);
  });

  it('give the only peaks of a periodogram, at their frequencies', () => {
    const values = unitAr(0, 2000, 1).map((x, t) => x / 5 + sin((2 * PI * 83.3 * t) / 2000) + cos(PI * t));
    expect(periodogramOf(values, 20).peaks.map(({ cycles }) => cycles)).toEqual(close([83.3, 1000], 1));
  });
});
