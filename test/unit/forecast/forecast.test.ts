import { mean, range } from 'd3-array';
import { randomNormal } from 'd3-random';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { forecast } from '../../../server/statistics';
import { candidatesFor } from '../../../server/statistics/forecast/candidates';
import { foldDepths } from '../../../server/statistics/forecast/rolling-origins';
import { LOG } from '../../../server/statistics/forecast/scales';
import { subjectOf } from '../../../server/statistics/forecast/subject';
import { tryOut } from '../../../server/statistics/forecast/trial';
import { seededUniform } from '../../../server/statistics/numerics/random';

const noise = (n: number, seed: number) =>
  Array.from({ length: n }, randomNormal.source(seededUniform(seed))());
function autoregressive(n: number, rho: number, seed: number) {
  const values = noise(n, seed);
  for (let t = 1; t < n; t++) values[t] += rho * values[t - 1];
  return values;
}
const wave = (t: number, period: number) =>
  Math.sin((2 * Math.PI * t) / period) + 0.5 * Math.cos((4 * Math.PI * t) / period);
const halfWidth = ({ lower, upper }) => (upper - lower) / 2;
const distance = (forecasts, truth: (entry) => number) =>
  mean(forecasts, (entry: { value: number }) => Math.abs(entry.value - truth(entry)))!;

describe('forecasts', () => {
  it.each([
    ['a rising line', (t) => 5 + 2 * t],
    ['a line that falls through zero', (t) => 64 - t],
    ['steady growth', (t) => 3 * 1.05 ** t],
    ['a constant', () => 7],
    ['a pattern that repeats', (t) => [3, 9, 4, 1][t % 4]],
  ])('continue %s', (_, at) => {
    for (const { step, value } of forecast(range(60).map(at), { steps: 12 }).forecasts)
      expect(value).toBeCloseTo(at(59 + step), 3);
  });

  it('find a season on a trend by themselves, also through holes', () => {
    const signal = (t) => 50 + 0.05 * t + 8 * wave(t, 24);
    const values = noise(600, 1).map((e, t) => (t % 17 === 3 || (t > 450 && t < 490) ? NaN : signal(t) + e));
    const { forecasts, periods, cvRmse, seasonalNaiveRmse } = forecast(values, { steps: 48 });
    expect(periods[0]).toBeCloseTo(24, 0);
    expect(distance(forecasts, ({ step }) => signal(599 + step))).toBeLessThan(0.5);
    expect(cvRmse).toBeLessThan(1.2);
    // Two noises and the trend's 1.2 or 2.4 a day.
    expect(seasonalNaiveRmse).toBeCloseTo(Math.sqrt(2 + (1.2 ** 2 + 2.4 ** 2) / 2), 0);
  });

  it('come within 5% of the best possible error of an autoregression, and claim no better', () => {
    const { rmseByStep } = forecast(autoregressive(2500, 0.8, 2), { steps: 3 });
    const best = [1, 1 + 0.64, 1 + 0.64 + 0.64 ** 2].map(Math.sqrt);
    rmseByStep.forEach((rmse, k) => expect(Math.abs(rmse / best[k] - 1)).toBeLessThan(0.05));
  });

  it('use an input that is known ahead, and its delayed effect', () => {
    const input = noise(310, 3);
    const signal = (t) => 4 * input[t] + 2 * (input[t - 2] ?? 0);
    const values = autoregressive(300, 0.5, 4).map((e, t) => signal(t) + 0.2 * e);
    const { forecasts } = forecast(values, { steps: 10, inputs: [input] });
    expect(distance(forecasts, ({ step }) => signal(299 + step))).toBeLessThan(0.25);
  });

  it('train on no row that lacks an input', () => {
    const input = noise(305, 3);
    const values = noise(300, 4).map((e, t) => 4 * input[t] + 0.05 * e);
    const holed = input.map((value, t) => (t < 150 && t % 12 === 0 ? NaN : value));
    const { forecasts } = forecast(values, { steps: 5, inputs: [holed] });
    expect(distance(forecasts, ({ step }) => 4 * input[299 + step])).toBeLessThan(0.05);
  });

  it('learn from the other series of a panel what one is too short to show', () => {
    const paths = range(40).map((seed) => autoregressive(17, -0.9, 10 + seed));
    const truth = (k: number) => -0.9 * paths[k].at(-1)!;
    const together = distance(forecast(paths, { steps: 1 }).forecasts, ({ group }) => truth(group));
    const alone = mean(paths, (path, k) =>
      Math.abs(forecast(path, { steps: 1 }).forecasts[0].value - truth(k)),
    )!;
    expect(together).toBeLessThan(0.8 * alone);
  });

  it('never go below zero for an amount that is often nil', () => {
    const rain = noise(300, 5).map((e) => Math.max(0, e) ** 2);
    expect(forecast(rain, { steps: 5 }).forecasts.map(({ lower }) => lower)).toEqual([0, 0, 0, 0, 0]);
  });

  it('scale with the data', () => {
    const values = autoregressive(120, 0.7, 6).map((value) => value + 20);
    const [small, large] = [1e-9, 1e12].map((unit) =>
      forecast(
        values.map((value) => value * unit),
        { steps: 4 },
      ).forecasts.map(({ upper }) => upper / unit),
    );
    small.forEach((upper, k) => expect(large[k]).toBeCloseTo(upper, 4));
  });

  it('are finite and inside their intervals for any series', () => {
    const cell = fc.option(
      fc.oneof(fc.integer({ min: 0, max: 3 }), fc.double({ min: -1e6, max: 1e6, noNaN: true })),
      { freq: 8 },
    );
    const property = fc.property(
      fc.array(cell, { minLength: 20, maxLength: 70 }),
      fc.integer({ min: 3, max: 90 }),
      (values, steps) => {
        const { forecasts } = forecast(values, { steps });
        expect(forecasts).toHaveLength(steps);
        expect(
          forecasts.filter(
            ({ lower, value, upper }) =>
              !(Number.isFinite(upper - lower) && lower <= value && value <= upper),
          ),
        ).toEqual([]);
      },
    );
    fc.assert(property, { numRuns: 60 });
  });

  it('refuse too few values, and inputs that stop short', () => {
    expect(() => forecast([1, 2, 3], { steps: 2 })).toThrow('at least 8 values');
    expect(() => forecast(range(20), { steps: 2, inputs: [range(21)] })).toThrow('each of the 2 steps');
  });
});

describe('intervals', () => {
  it('widen as the root of the step for a random walk, and not at all for noise', () => {
    const walk = forecast(autoregressive(2500, 1, 7), { steps: 9 }).forecasts;
    const white = forecast(noise(2500, 8), { steps: 9, level: 0.8 }).forecasts;
    for (const { step, ...entry } of walk)
      expect(Math.abs(halfWidth(entry) / (1.96 * Math.sqrt(step)) - 1)).toBeLessThan(0.15);
    for (const entry of white) expect(Math.abs(halfWidth(entry) / 1.2816 - 1)).toBeLessThan(0.1);
  });

  it.each([0, 0.7, 1])('hold about 95% of the outcomes of short series with ρ = %d', (rho) => {
    const held = range(100).flatMap((seed) => {
      const values = autoregressive(68, rho, 100 + seed);
      return forecast(values.slice(0, 60), { steps: 8 }).forecasts.map(({ step, lower, upper }) =>
        Number(lower <= values[59 + step] && values[59 + step] <= upper),
      );
    });
    expect(mean(held)).toBeGreaterThan(0.91);
    expect(mean(held)).toBeLessThan(0.985);
  });
});

it('no held-out forecast depends on a value after its origin', () => {
  const task = { steps: 6, level: 0.95, cycles: [{ period: 12, lag: 12 }] };
  const values = Float64Array.from(noise(150, 9), (e, t) => (t % 11 === 5 ? NaN : 20 + 3 * wave(t, 12) + e));
  const known = [Float64Array.from(noise(156, 10))];
  const [original, altered] = [values, values.map((value, t) => (t > 115 ? 2 * value : value))].map((each) =>
    subjectOf({ values: each, known, times: null }, foldDepths(136, 6, 12), task),
  );
  const shared = 6 * original.origins.filter((origin) => origin <= 115).length;
  expect(shared).toBeGreaterThan(100);
  for (const candidate of candidatesFor(task, LOG, false)) {
    const [before, after] = [original, altered].map((subject) => {
      const { forecasts, finish } = tryOut(candidate, subject, task)!;
      finish!();
      return forecasts;
    });
    expect(after.subarray(0, shared)).toEqual(before.subarray(0, shared));
    expect(after.at(-1)).not.toBe(before.at(-1));
  }
});
