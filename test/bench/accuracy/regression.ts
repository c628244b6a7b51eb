import normalCdf from '@stdlib/stats-base-dists-normal-cdf';
import { least, mean, range } from 'd3-array';
import * as library from '../../../server/statistics';
import { silentContext } from '../../context';
import { fit } from '../../../server/analysis/fit/analysis';
import type { FitOptions } from '../../../server/contract/options/fit';
import { ridgePath } from '../../../server/statistics/regression/ridge';
import { splineSpace } from '../../../server/statistics/regression/spaces/spline';
import { unitAr } from '../../simulate/processes';
import { type Columns, tableOf } from '../../tables';
import { mark, percent, table } from '../print';

const CORRELATIONS = [0.7, 0.9];

const squaredError = (a: Float64Array, b: Float64Array) => mean(a, (value, i) => (value - b[i]) ** 2)!;
const fitOf = (columns: Columns, options: FitOptions) =>
  fit(tableOf(columns), { target: 'y', ...options }, silentContext);

/** The spline's risk at the best λ in hindsight, and at the λ of generalised cross-validation. */
function rivalRisks(x: Float64Array, y: Float64Array, truth: Float64Array) {
  const [design, all] = [
    { inputs: [x], target: y },
    { start: 0, end: x.length },
  ];
  const map = splineSpace(design).featuresFrom([all]);
  const path = ridgePath(map, map.moments(design, [all], 0));
  const fits = range(-15, 0, 0.1).map((power) => {
    const fitted = new Float64Array(x.length);
    map.predict(path.solve(10 ** power)!, [x], all, fitted);
    const gcv = squaredError(fitted, y) / (1 - path.describe(10 ** power).degreesOfFreedom / x.length) ** 2;
    return { risk: squaredError(fitted, truth), gcv };
  });
  return { best: least(fits, ({ risk }) => risk)!.risk, gcv: least(fits, ({ gcv }) => gcv)!.risk };
}

const CURVES: Record<string, (x: number) => number> = {
  waves: (x) => Math.sin(4 * Math.PI * x),
  bump: (x) => x + 2 * Math.exp(-(((x - 0.4) / 0.12) ** 2)),
};

export function splineOverTime(seed: number) {
  const row = table(
    'A spline over time',
    'curve',
    'n',
    'noise',
    'risk ÷ best λ',
    'risk ÷ GCV',
    'reported ÷ fresh squared error',
    'shuffled ÷ fresh',
  );
  for (const [name, n] of [
    ['waves', 1000],
    ['bump', 3000],
  ] as const) {
    for (const rho of CORRELATIONS) {
      const x = Float64Array.from(range(n), (t) => t / n);
      const truth = x.map(CURVES[name]);
      const results = range(12).map((path) => {
        const y = unitAr(rho, n, seed + path).map((noise, t) => truth[t] + 0.5 * noise);
        const { report, rows } = fitOf({ x, y }, { inputs: ['x'], model: 'spline' });
        const risk = squaredError(rows().fitted, truth);
        const shuffled =
          Math.min(...(report.plots.find(({ id }) => id === 'lambda-path')!.layers[1].y as number[])) ** 2;
        return {
          risk,
          ...rivalRisks(x, y, truth),
          reported: report.cvRmse ** 2,
          shuffled,
          fresh: risk + 0.25,
        };
      });
      const ratio = (a: keyof (typeof results)[0], b: typeof a) =>
        mean(results, (each) => each[a])! / mean(results, (each) => each[b])!;
      row(
        name,
        n,
        `AR ${rho}`,
        ratio('risk', 'best').toFixed(2) + mark(ratio('risk', 'best') <= 1.5),
        ratio('risk', 'gcv').toFixed(2) + mark(ratio('risk', 'gcv') <= 1 / 3),
        ratio('reported', 'fresh').toFixed(2) + mark(Math.abs(ratio('reported', 'fresh') - 1) <= 0.15),
        ratio('shuffled', 'fresh').toFixed(2),
      );
    }
  }
}

export function dependentInputs(seed: number) {
  const row = table(
    'Two AR 0.9 inputs',
    'noise',
    'linear: 95% intervals cover (n = 500)',
    '(n = 3,000)',
    'a slope over time (n = 200)',
    'auto, on a curved target: reported ÷ fresh squared error (n = 1,500)',
  );
  for (const rho of CORRELATIONS) {
    const sample = (n: number, path: number, f: (a: number, b: number) => number) => {
      const [a, b, noise] = [0.9, 0.9, rho].map((each, k) => unitAr(each, n, seed + 3 * path + k));
      return { a, b, y: noise.map((value, t) => f(a[t], b[t]) + value) };
    };
    const coverage = [500, 3000].map((n) =>
      mean(
        range(80).flatMap((path) => {
          const { y, ...inputs } = sample(n, path, (a, b) => a - 0.2 * b);
          const { coefficients } = library.fit(y, { inputs, model: 'linear' });
          return [1, -0.2].map((truth, j) =>
            Number(coefficients[j].lower <= truth && truth <= coefficients[j].upper),
          );
        }),
      )!,
    );
    const overTime = mean(range(80), (path) => {
      const time = range(200);
      const y = unitAr(rho, time.length, seed + path).map((noise, t) => 0.01 * t + noise);
      const [{ lower, upper }] = library.fit(y, { inputs: { time }, model: 'linear' }).coefficients;
      return Number(lower <= 0.01 && 0.01 <= upper);
    })!;
    const curved = (a: number, b: number) => 2 * Math.sin(1.5 * a) + 0.5 * a * b;
    const errors = range(6).map((path) => {
      const { y, ...inputs } = sample(1500, path, curved);
      const { cvRmse, predict } = library.fit(y, { inputs });
      const fresh = sample(20_000, 1000 + path, curved);
      return [cvRmse ** 2, squaredError(predict(fresh), fresh.y)];
    });
    const ratio = mean(errors, ([reported]) => reported)! / mean(errors, ([, fresh]) => fresh)!;
    row(
      `AR ${rho}`,
      ...[...coverage, overTime].map((share) => percent(share) + mark(share >= 0.9)),
      ratio.toFixed(2) + mark(Math.abs(ratio - 1) <= 0.15),
    );
  }
}

const RELATIONS: Record<string, (x: Float64Array[], t: number) => number> = {
  'cos 2a': ([a], t) => Math.cos(2 * a[t]),
  'a·b': ([a, b], t) => a[t] * b[t],
  'abs a + sin 2b + c/2': ([a, b, c], t) => Math.abs(a[t]) + Math.sin(2 * b[t]) + c[t] / 2,
};

export function irrelevantInputs(seed: number) {
  const row = table(
    'A curve among irrelevant AR 0.5 inputs, n = 1,000, noise SD 0.5',
    'relation',
    'inputs',
    'fresh RMSE',
    'with one bandwidth',
    'reported RMSE',
  );
  for (const [name, relation] of Object.entries(RELATIONS)) {
    for (const size of [5, 20]) {
      const sample = (n: number, path: number) => {
        const [noise, ...x] = range(size + 1).map((k) => unitAr(0.5, n, seed + 100 * path + k));
        const inputs = Object.fromEntries(x.map((values, j) => [`x${j}`, values]));
        return { inputs, y: noise.map((value, t) => relation(x, t) + 0.5 * value) };
      };
      const fresh = sample(3000, 99);
      const results = range(3).map((path) => {
        const { y, inputs } = sample(1000, path);
        const learned = library.fit(y, { inputs });
        const shared = library.fit(y, { inputs, kernel: 'gaussian', bandwidth: Math.sqrt(size) });
        const errors = [learned, shared].map(({ predict }) =>
          Math.sqrt(squaredError(predict(fresh.inputs), fresh.y)),
        );
        return [...errors, learned.cvRmse];
      });
      row(name, size, ...range(3).map((k) => mean(results, (each) => each[k])!.toFixed(2)));
    }
  }
}

/** Cosine coefficients of size k^(−2.5): just at the edge of having a square-integrable second derivative. */
const sobolev = (x: number) =>
  range(1, 120).reduce(
    (sum, k) => sum + (-1) ** Math.floor(k * k * 0.618) * 12 * k ** -2.5 * Math.cos(Math.PI * k * x),
    0,
  );

export function convergence(seed: number) {
  const row = table(
    "Convergence of the spline's risk on a Sobolev target, n = 500 to 32,000",
    'inputs and noise',
    'measured slope',
    "the theorem's",
  );
  const grid = Float64Array.from(range(1000), (k) => (k + 0.5) / 1000);
  const sizes = [500, 2000, 8000, 32_000];
  for (const rho of [0, 0.8]) {
    const logRisks = sizes.map((n) =>
      Math.log(
        mean(range(5), (path) => {
          const x = unitAr(rho, n, seed + n + path).map((z) => normalCdf(z, 0, 1));
          const y = unitAr(rho, n, seed + 2 * n + 100 + path).map((noise, t) => sobolev(x[t]) + 0.5 * noise);
          const { predict } = library.fit(y, { inputs: { x }, model: 'spline' });
          return squaredError(predict({ x: grid }), grid.map(sobolev));
        })!,
      ),
    );
    const centred = sizes.map((n) => Math.log(n) - mean(sizes, Math.log)!);
    row(
      rho ? `AR ${rho}` : 'independent',
      (mean(centred, (x, i) => x * logRisks[i])! / mean(centred, (x) => x * x)!).toFixed(2),
      '-0.80',
    );
  }
}
