import { range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { silentContext } from '../../context';
import { fit } from '../../../server/analysis/fit/analysis';
import type { FitOptions } from '../../../server/contract/options/fit';
import { autoregression, simulate } from '../../simulate/processes';
import { type Columns, tableOf } from '../../tables';
import peers from '../references/regression.json';

const fitOf = (columns: Columns, options: FitOptions = {}) =>
  fit(tableOf(columns), { target: 'y', ...options }, silentContext);
const noise = (rho: number, n: number, seed: number) => simulate(autoregression(rho), n, seed);
const near = (values: Iterable<number>, digits: number) =>
  Array.from(values, (value) => expect.closeTo(value, digits));

describe('at a fixed λ', () => {
  const { bandwidth } = peers;
  it.each<[keyof typeof peers.expected, FitOptions]>([
    ['linear', { model: 'linear' }],
    ['spline', { model: 'spline', inputs: ['a'] }],
    ['gaussian', { kernel: 'gaussian', bandwidth }],
    ['matern-1.5', { kernel: 'matern-1.5', bandwidth }],
    ['matern-2.5', { kernel: 'matern-2.5', bandwidth }],
  ])("%s predictions equal scikit-learn's or scipy's", (name, options) => {
    const { predict } = fitOf(peers.train, { ...options, lambda: peers.penalty });
    expect([...predict(tableOf(peers.new)).values]).toEqual(near(peers.expected[name], 6));
  });

  it("coefficients are in the data's units", () => {
    const { coefficients } = fitOf(peers.train, { model: 'linear', lambda: peers.penalty }).report;
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(near(peers.slopes, 6));
  });
});

describe('a fit', () => {
  const [a, b, error] = [noise(0.8, 800, 1), noise(0.3, 800, 2), noise(0.5, 800, 3)];
  const y = a.map((value, t) => 2 * value - b[t] + error[t]);

  it('moves by 1,000 when the target does', () => {
    fc.assert(
      fc.property(
        fc.nat(),
        fc.constantFrom('linear' as const, 'spline' as const, 'kernel' as const),
        (seed, model) => {
          const x = noise(0.6, 200, seed);
          const target = noise(0.4, 200, seed + 1).map((e, t) => Math.sin(x[t]) + 0.3 * e);
          const fitted = (shift: number) =>
            fitOf({ x, y: target.map((value) => value + shift) }, { model }).rows().fitted;
          expect([...fitted(1000)]).toEqual(
            near(
              fitted(0).map((value) => value + 1000),
              5,
            ),
          );
        },
      ),
      { numRuns: 12 },
    );
  });

  it('keeps the linear model for a linear truth, with intervals that hold it', () => {
    const { model, coefficients } = fitOf({ a, b, y }).report;
    expect(model).toBe('linear');
    expect(coefficients.map(({ lower, upper }, j) => lower < [2, -1][j] && [2, -1][j] < upper)).toEqual([
      true,
      true,
    ]);
  });

  it('takes a flexible model for a curved truth', () => {
    expect(fitOf({ a, y: a.map((value, t) => 3 * Math.sin(2 * value) + error[t]) }).report.model).not.toBe(
      'linear',
    );
  });

  it('is an autoregression when there is one column', () => {
    const { lags, horizon, coefficients } = fitOf({
      y: simulate(autoregression(0.5, 0.3), 20_000, 1),
    }).report;
    expect([lags, horizon]).toEqual([2, 1]);
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(near([0.5, 0.3], 1));
  });

  it('uses the only other column, even one that rises evenly', () => {
    const dose = range(200).map((k) => k / 2);
    expect(fitOf({ dose, y: dose.map((value, t) => Math.sqrt(value) + error[t] / 5) }).report.inputs).toEqual(
      ['dose'],
    );
  });

  it('shares a coefficient between collinear inputs, and gives a constant none', () => {
    const { coefficients, findings } = fitOf(
      { a, copy: a, one: a.map(() => 1), b, y },
      { model: 'linear', inputs: ['a', 'copy', 'one', 'b'] },
    ).report;
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(near([1, 1, 0, -1], 0.7));
    expect(findings.join()).toMatch(/Constant.*collinear/);
  });

  it('works with more inputs than rows', () => {
    const inputs = Object.fromEntries(range(45).map((j) => [`x${j}`, noise(0, 30, j)]));
    const { cvRmse, coefficients } = fitOf({ ...inputs, y: inputs.x0 }, { model: 'linear' }).report;
    expect(coefficients).toHaveLength(45);
    expect(cvRmse).toBeLessThan(1.5);
  });

  it('counts the rows that a missing value or a break costs', () => {
    const chain = range(800).map((t) => Number(t >= 400));
    // Two rows at the start of each chain, the missing row, and the two that look back at it.
    expect(fitOf({ chain, y: a.with(100, NaN) }, { lags: 2, model: 'linear' }).report).toMatchObject({
      n: 793,
      droppedRows: 7,
    });
  });

  it('leaves a gap that covers lags, horizon and memory', () => {
    // An AR 0.8 has β ≈ 0.8ᵃ/π, which reaches 0.01 at lag 16.
    expect(
      fitOf({ y: noise(0.8, 5000, 1) }, { lags: 3, horizon: 5, model: 'linear' }).report.gap,
    ).toBeGreaterThan(7 + 10);
  });

  it.each(['linear', 'spline', 'kernel'] as const)('learns nothing from a held-out row (%s)', (model) => {
    const options: FitOptions = {
      model,
      lambda: 0.01,
      ...(model === 'kernel' && { kernel: 'gaussian', bandwidth: 1 }),
    };
    // The extremes grow, which changes every scale but no rank, and so not the gap.
    const row = a.indexOf(Math.max(...a));
    const [plain, spoilt] = [0, 0.5].map((more) =>
      fitOf({ a: a.with(row, a[row] + more), y: y.with(row, y[row] + 2 * more) }, options),
    );
    expect(spoilt.report.gap).toBe(plain.report.gap);
    const neighbour = row + (row % 160 < 80 ? 1 : -1);
    // The spline's own rounding error is about 1e-6.
    expect(spoilt.rows().held_out[neighbour]).toBeCloseTo(
      plain.rows().held_out[neighbour],
      model === 'spline' ? 5 : 7,
    );
  });

  it('never predicts the first rows when validating forward', () => {
    const { held_out } = fitOf({ a, b, y }, { validation: 'forward', model: 'linear' }).rows();
    expect([held_out[0], Number.isFinite(held_out[799])]).toEqual([NaN, true]);
  });

  it('clips predictions to the range that it has seen, and says so', () => {
    const { values, notes } = fitOf({ a, y }, { model: 'linear' }).predict(tableOf({ a: [1e6, 0] }));
    const mean = y.reduce((sum, value) => sum + value) / y.length;
    expect(values[0]).toBeCloseTo(mean + Math.max(...y.map((value) => Math.abs(value - mean))), 8);
    expect(notes.map(({ message }) => message).join()).toMatch(/1 prediction.*clipped/);
  });

  it('says when clipping holds a forecast back', () => {
    const { facts, findings } = fitOf(
      { y: error.map((e, t) => t + e / 10) },
      { lags: 1, horizon: 10, model: 'linear' },
    ).report;
    expect([facts[0].value, findings.join()]).toEqual([
      expect.stringMatching(/clipped/),
      expect.stringMatching(/Unclipped/),
    ]);
  });

  it('shows how much shuffled folds flatter a fit over time', () => {
    const x = range(800);
    const { plots } = fitOf({ x, y: noise(0.9, 800, 4) }, { inputs: ['x'], model: 'spline' }).report;
    const [gapped, shuffled] = plots
      .find(({ id }) => id === 'lambda-path')!
      .layers.map((layer) => Math.min(...(layer.y as number[])) ** 2);
    expect(shuffled).toBeLessThan(0.5 * gapped);
  });

  it('judges the assumptions, and calls a vacuous bound vacuous', () => {
    const { assumptions, theory, plots } = fitOf({ a, b, y }).report;
    expect(assumptions.map(({ id, status }) => `${id} ${status}`)).toEqual(
      ['A1', 'A2', 'A3', 'A4'].map((id) => `${id} supported`),
    );
    expect(theory.find(({ title }) => title.startsWith('Theorem 4'))).toMatchObject({
      vacuous: true,
      sentence: expect.stringMatching(/vacuous/),
    });
    expect(plots.filter(({ sentence, layers }) => sentence && layers[0].x.length)).toHaveLength(8);
  });

  it.each<[Columns, FitOptions, RegExp]>([
    [{ a, y: a.map(() => 1) }, {}, /constant/],
    [{ a: a.slice(0, 5), y: y.slice(0, 5) }, { inputs: ['a'] }, /Only 5 rows/],
    [{ a, b, y }, { model: 'spline' }, /one input/],
    [{ a, y }, { inputs: ['y'] }, /cannot predict itself/],
    [{ a, y }, { inputs: ['z'] }, /no column "z"/],
  ])('refuses what cannot be fitted (%#)', (columns, options, message) => {
    expect(() => fitOf(columns, options)).toThrow(message);
  });
});
