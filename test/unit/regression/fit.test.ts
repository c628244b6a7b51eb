import { mean, range } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DataError, fit, type FitOptions } from '../../../server/statistics';
import { autoregression, simulate, unitAr } from '../../simulate/processes';
import peers from '../references/regression.json';

const noise = (rho: number, n: number, seed: number) => simulate(autoregression(rho), n, seed);
const near = (values: Iterable<number>, digits: number) =>
  Array.from(values, (value) => expect.closeTo(value, digits));
const [a, b, error] = [noise(0.8, 800, 1), noise(0.3, 800, 2), noise(0.5, 800, 3)];
const y = a.map((value, t) => 2 * value - b[t] + error[t]);

describe('at a fixed λ', () => {
  const { bandwidth, penalty: lambda } = peers;
  const { y: target, ...inputs } = peers.train;
  it.each<[keyof typeof peers.expected, FitOptions]>([
    ['linear', { model: 'linear' }],
    ['spline', { model: 'spline', inputs: { a: inputs.a } }],
    ['gaussian', { kernel: 'gaussian', bandwidth }],
    ['matern-1.5', { kernel: 'matern-1.5', bandwidth }],
    ['matern-2.5', { kernel: 'matern-2.5', bandwidth }],
  ])("%s predictions equal scikit-learn's or scipy's", (name, options) => {
    expect([...fit(target, { inputs, ...options, lambda }).predict(peers.new)]).toEqual(
      near(peers.expected[name], 6),
    );
  });

  it("coefficients are in the data's units", () => {
    const { coefficients } = fit(target, { inputs, model: 'linear', lambda });
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(near(peers.slopes, 6));
  });

  it('the model and the gap stay, and the chosen λ gives the same fit again', () => {
    const curved = a.map((value, t) => 3 * Math.sin(2 * value) + error[t]).slice(0, 300);
    const [free, stiff] = [undefined, 1400].map((lambda) =>
      fit(curved, { inputs: { a: a.slice(0, 300) }, lambda }),
    );
    const again = fit(curved, { inputs: { a: a.slice(0, 300) }, lambda: free.lambda });
    expect(free.model).not.toBe('linear');
    expect([stiff.model, stiff.gap, stiff.lambda]).toEqual([free.model, free.gap, expect.closeTo(1400, 6)]);
    expect(again.cvRmse).toBeCloseTo(free.cvRmse, 8);
  });

  it('reports the λ that it used where the given one is too small', () => {
    expect(fit(y, { inputs: { a }, model: 'linear', lambda: 0 }).lambda).toBe(1e-12);
  });
});

describe('a fit', () => {
  it('moves by 1,000 when the target does', () => {
    const model = fc.constantFrom('linear' as const, 'spline' as const, 'kernel' as const);
    fc.assert(
      fc.property(fc.nat(), model, (seed, model) => {
        const x = noise(0.6, 120, seed);
        const target = noise(0.4, 120, seed + 1).map((e, t) => Math.sin(x[t]) + 0.3 * e);
        const [plain, moved] = [0, 1000].map(
          (shift) =>
            fit(
              target.map((value) => value + shift),
              { inputs: { x }, model },
            ).fitted,
        );
        expect([...moved]).toEqual(
          near(
            plain.map((value) => value + 1000),
            5,
          ),
        );
      }),
      { numRuns: 6 },
    );
  });

  it('keeps the linear model for a linear truth', () => {
    expect(fit(y, { inputs: { a, b } }).model).toBe('linear');
  });

  it('validates a kernel in full once a faint curve shows in its sketch', () => {
    const target = noise(0, 800, 4).map((e, t) => e + a[t] + 0.2 * b[t] ** 2);
    const [auto, kernel, linear] = (['auto', 'kernel', 'linear'] as const).map((model) =>
      fit(target, { inputs: { a, b }, model }),
    );
    expect([auto.model, auto.cvRmse]).toEqual(['kernel', kernel.cvRmse]);
    expect((auto.cvRmse / linear.cvRmse) ** 2).toBeGreaterThan(0.9);
  });

  it('is an autoregression when there are no inputs', () => {
    const { coefficients } = fit(simulate(autoregression(0.5, 0.3), 6000, 1), { model: 'linear' });
    expect(coefficients.map(({ estimate }) => estimate)).toEqual(near([0.5, 0.3], 1));
  });

  it('finds a curve among irrelevant inputs, and ranks them', () => {
    const inputs = Object.fromEntries(range(15).map((j) => [`x${j}`, unitAr(0.5, 500, 10 + j)]));
    const target = unitAr(0.3, 500, 1).map((e, t) => Math.cos(2 * inputs.x3[t]) + 0.3 * e);
    const { model, cvRmse, importances } = fit(target, { inputs });
    const { x3, ...others } = importances();
    // The noise has an SD of 0.3, and the curve one of 0.7.
    expect([model, cvRmse < 0.35, x3 > 1]).toEqual(['kernel', true, true]);
    expect(Math.max(...Object.values(others))).toBeLessThan(0.05);
  });

  it('takes an event that falls within one fold as its only input', () => {
    const event = range(200).map((t) => Number(t >= 90 && t < 100));
    const { coefficients } = fit(
      event.map((on, t) => 9 * on + b[t]),
      { inputs: { event } },
    );
    expect(coefficients[0].estimate).toBeCloseTo(9, -0.3);
  });

  it('works with more inputs than rows', () => {
    const inputs = Object.fromEntries(range(45).map((j) => [`x${j}`, noise(0, 30, j)]));
    const { cvRmse, coefficients } = fit(inputs.x0, { inputs, model: 'linear' });
    expect(coefficients).toHaveLength(45);
    expect(cvRmse).toBeLessThan(1.5);
  });

  it.each(['linear', 'kernel'] as const)(
    'takes no notice of an input that varies only by rounding (%s)',
    (model) => {
      const c = b.map((value) => (value > 0 ? 0.3 : 0.1 + 0.2)).slice(0, 200);
      const { predict } = fit(y.slice(0, 200), { inputs: { a: a.slice(0, 200), c }, model });
      const predictions = predict({ a: [1, 1, 1], c: [0.3, 0.31, 0.29] });
      expect([...predictions]).toEqual(near([2, 2, 2], -0.2));
      expect(new Set(predictions).size).toBe(1);
    },
  );

  it('carries a line on, and truncates it only at a given bound', () => {
    const t = range(100);
    const line = t.map((day) => 10 + 5 * day + error[day] / 10);
    const [free, clipped] = [undefined, 600].map((clip) =>
      fit(line, { inputs: { t }, clip }).predict({ t: [-400, 110, 300] }),
    );
    expect([...free]).toEqual(near([-1990, 560, 1510], -1));
    expect([...clipped]).toEqual([-600, free[1], 600]);
  });

  it.each<[ArrayLike<number>, FitOptions, RegExp]>([
    [a.map(() => 1), { inputs: { a } }, /constant/],
    [y.slice(0, 5), { inputs: { a: a.slice(0, 5) } }, /Only 5 rows/],
    [y, { inputs: { a, b }, model: 'spline' }, /one input/],
    [y, { inputs: { a: a.slice(1) } }, /one value for each row/],
    [y, { lags: 0 }, /nothing to predict from/],
  ])('refuses what cannot be fitted (%#)', (target, options, message) => {
    expect(() => fit(target, options)).toThrow(message);
    expect(() => fit(target, options)).toThrow(DataError);
  });
});

describe('coefficients', () => {
  const covers = (paths: { lower: number; upper: number }[], truth: number) =>
    mean(paths, ({ lower, upper }) => Number(lower <= truth && truth <= upper))!;

  it('have intervals that hold the truth, and are about as wide as theory says', () => {
    const n = 400;
    const slopes = range(40).map((path) => {
      const x = unitAr(0.7, n, 2 * path + 1);
      const target = unitAr(0.7, n, 2 * path + 2).map((e, t) => x[t] + e);
      return fit(target, { inputs: { x }, model: 'linear' }).coefficients[0];
    });
    // The variance of the slope is (1 + ρ²)/(1 − ρ²)/n when input and noise are both AR(ρ).
    const ideal = 2 * 1.96 * Math.sqrt(1.49 / 0.51 / n);
    expect(covers(slopes, 1)).toBeGreaterThanOrEqual(0.875);
    expect(mean(slopes, ({ lower, upper }) => upper - lower)! / ideal).toSatisfy(
      (ratio) => ratio > 0.9 && ratio < 1.5,
    );
  });

  it('give a lone slope as least squares does, in the middle of its interval', () => {
    const t = range(100);
    const target = t.map((year) => error[year] - 0.005 * year);
    const exact = mean(t, (year) => (year - 49.5) * target[year])! / mean(t, (year) => (year - 49.5) ** 2)!;
    const [{ estimate, lower, upper }] = fit(target, { inputs: { t }, model: 'linear' }).coefficients;
    expect([estimate, (lower + upper) / 2]).toEqual(near([exact, exact], 9));
  });

  it('come with the least-squares ones where a penalty is given', () => {
    const [{ estimate, leastSquares }] = fit(y, { inputs: { a }, model: 'linear', lambda: 1 }).coefficients;
    // On one standardised input, ridge divides the slope by 1 + λ.
    expect(2 * estimate).toBeCloseTo(leastSquares!.estimate, 8);
  });

  it('are no surer for ten copies of a series than for one', () => {
    const width = (copies: number) => {
      const [{ lower, upper }] = fit(
        range(copies).map(() => y),
        {
          inputs: { a: range(copies).map(() => a) },
          model: 'linear',
        },
      ).coefficients;
      return upper - lower;
    };
    expect(width(10) / width(1)).toBeCloseTo(1, 0.5);
  });
});

describe('validation', () => {
  it('leaves a gap that covers lags, horizon and memory', () => {
    // An AR 0.8 has β ≈ 0.8ᵃ/π, which reaches 0.01 at lag 16.
    expect(fit(noise(0.8, 5000, 1), { lags: 3, horizon: 5, model: 'linear' }).gap).toBeGreaterThan(7 + 10);
  });

  it('finds the memory wherever in the rows it is', () => {
    const residuals = [...unitAr(0, 9000, 1), ...unitAr(0.99, 21_000, 2)];
    const x = noise(0, 30_000, 3);
    // β ≈ 0.99ᵃ/π reaches 0.01 at lag 344.
    for (const each of [residuals, residuals.toReversed()]) {
      const { gap } = fit(
        each.map((e, t) => e + x[t]),
        { inputs: { x }, model: 'linear' },
      );
      expect(gap).toSatisfy((rows) => rows > 170 && rows <= 3000);
    }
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
      fit(y.with(row, y[row] + 2 * more), { inputs: { a: a.with(row, a[row] + more) }, ...options }),
    );
    expect(spoilt.gap).toBe(plain.gap);
    const neighbour = row + (row % 160 < 80 ? 1 : -1);
    // The spline's own rounding error is about 1e-6.
    expect(spoilt.heldOut[neighbour]).toBeCloseTo(plain.heldOut[neighbour], model === 'spline' ? 5 : 7);
  });

  it('does not let one series of a panel give away another', () => {
    const [f1, f2, factor] = [1, 2, 3].map((seed) => noise(0, 100, seed));
    const series = range(6).map((k) => noise(0, 100, 10 + k).map((e, t) => factor[t] + 0.2 * e));
    const { cvRmse } = fit(series, { inputs: { f1: series.map(() => f1), f2: series.map(() => f2) } });
    expect(cvRmse).toBeGreaterThan(0.9 * Math.sqrt(mean(factor, (value) => value ** 2)!));
  });

  it('never predicts the first rows when it goes forward', () => {
    const { heldOut } = fit(y, { inputs: { a, b }, validation: 'forward', model: 'linear' });
    expect([heldOut[0], Number.isFinite(heldOut[799])]).toEqual([NaN, true]);
  });
});

describe('with a transform', () => {
  const wave = (t: number) => 5 * Math.sin((2 * Math.PI * t) / 12);
  const jitter = unitAr(0, 300, 5);
  it.each<[string, (t: number) => number, FitOptions['steps']]>([
    ['none', (t) => 100 + 2 * t, []],
    ['differences', (t) => 100 + 2 * t, [{ kind: 'difference' }]],
    ['differences twice', (t) => 100 + 0.05 * t * t, [{ kind: 'difference' }, { kind: 'difference' }]],
    ['log returns', (t) => 100 * 1.01 ** t, [{ kind: 'log-return' }]],
    [
      'a trend and a season',
      (t) => 100 + t + wave(t),
      [{ kind: 'detrend' }, { kind: 'deseason', period: 12 }],
    ],
  ])("forecasts are in the data's units (%s)", (_, truth, steps) => {
    const target = jitter.map((e, t) => truth(t) + 0.1 * e);
    const { forecast, fitted, cvRmse } = fit(target, { horizon: 5, steps });
    expect([forecast, fitted[250]]).toEqual(near([truth(304), truth(250)], -0.5));
    expect(cvRmse).toBeLessThan(0.6);
  });

  it('undoes a change from nothing later than the horizon allows', () => {
    let level = 0;
    const walk = unitAr(0, 2000, 1).map((step) => (level += step));
    // Nothing can foresee nine steps of a random walk to better than √9.
    expect(fit(walk, { horizon: 9, steps: [{ kind: 'difference' }], model: 'linear' }).cvRmse).toBeCloseTo(
      3,
      0,
    );
  });
});
