import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { range } from 'd3-array';
import type { IntervalOptions } from '../../../server/statistics/library/interval';
import { fractionalNoise, type Process, randomSource, simulate, unitAr } from '../../simulate/processes';

export interface IntervalCase {
  name: string;
  truth: number;
  /** One path: a series or a panel, and the options that go with it. */
  draw(seed: number): { values: Float64Array | Float64Array[]; options: IntervalOptions };
}

export type Path = (n: number, seed: number) => Float64Array;

/** Further series of the same path take seeds that no other path has. */
export const other = (seed: number, k = 1) => seed + 1_000_003 * k;
export const ar =
  (rho: number): Path =>
  (n, seed) =>
    unitAr(rho, n, seed);
const of =
  (process: Process): Path =>
  (n, seed) =>
    simulate(process, n, seed, 500);
const mapped =
  (path: Path, change: (x: number, t: number) => number): Path =>
  (n, seed) =>
    path(n, seed).map(change);
const plus =
  (first: Path, second: Path, weight: number): Path =>
  (n, seed) => {
    const added = second(n, other(seed));
    return first(n, seed).map((x, t) => x + weight * added[t]);
  };
/** With a variance of 1. */
export const garch = (arch: number, carry: number) =>
  mapped(of({ kind: 'garch', arch, carry }), (x) => x / Math.sqrt(0.05 / (1 - arch - carry)));
const faint = (rho: number, share: number) => plus(ar(0), ar(rho), Math.sqrt(share));
const lognormal = (rho: number) => mapped(ar(rho), Math.exp);
const seasonal =
  (path: Path, period: number, size: number): Path =>
  (n, seed) => {
    const phase = 2 * Math.PI * randomSource(other(seed, 2)).uniform();
    return path(n, seed).map((x, t) => x + size * Math.sin((2 * Math.PI * t) / period + phase));
  };
/** A fifth of the rows are lost, in spells. */
const holed =
  (path: Path): Path =>
  (n, seed) => {
    const outage = unitAr(0.9, n, other(seed, 3));
    return path(n, seed).map((x, t) => (outage[t] > 0.84 ? NaN : x));
  };
export const walk: Path = (n, seed) => {
  const steps = unitAr(0, n, seed);
  for (let t = 1; t < n; t++) steps[t] += steps[t - 1];
  return steps;
};

function single(name: string, path: Path, n: number, truth = 0, options: IntervalOptions = {}): IntervalCase {
  const statistic = options.probability
    ? `${100 * options.probability}% quantile`
    : (options.statistic ?? 'mean');
  return { name: `${statistic}, ${name}, ${n}`, truth, draw: (seed) => ({ values: path(n, seed), options }) };
}

function pair(
  statistic: 'correlation' | 'difference',
  name: string,
  path: Path,
  n: number,
  r: number,
): IntervalCase {
  return {
    name: `${statistic}, two ${name}, ${n}`,
    truth: statistic === 'correlation' ? r : 0,
    draw(seed) {
      const values = path(n, seed);
      const second = path(n, other(seed, 5)).map((x, t) => r * values[t] + Math.sqrt(1 - r * r) * x);
      return { values, options: { statistic, with: second } };
    },
  };
}

function groups(name: string, count: number, n: number, own: Path, factor?: Path, levels = 0): IntervalCase {
  return {
    name: `mean, ${name}, ${count} × ${n}`,
    truth: 0,
    draw(seed) {
      const common = factor?.(n, seed);
      const offsets = unitAr(0, count, other(seed, 7));
      const values = range(count).map((k) =>
        own(n, other(seed, 10 + k)).map((x, t) => x + (common?.[t] ?? 0) + levels * offsets[k]),
      );
      return { values, options: { chains: !factor } };
    },
  };
}

const quantile = (probability: number): IntervalOptions => ({ statistic: 'quantile', probability });
const rising = (path: Path) => mapped(path, (x, t) => x + 0.002 * t);
const returns = (path: Path) => mapped(path, (x) => x + 0.05);

/** Kinds of process on which the method's constants were set. */
export const TUNED: IntervalCase[] = [
  single('white noise', ar(0), 240),
  single('AR 0.5', ar(0.5), 500),
  single('AR 0.9', ar(0.9), 240),
  single('AR 0.9', ar(0.9), 3000),
  single('AR 0.97', ar(0.97), 240),
  single('AR 0.97', ar(0.97), 1000),
  single('noise + 5% AR 0.98', faint(0.98, 0.05), 1000),
  single('noise + 3% AR 0.99', faint(0.99, 0.03), 2000),
  single('exp(AR 0.8)', lognormal(0.8), 1000, Math.exp(0.5)),
  single('GARCH', garch(0.1, 0.85), 1000),
  single('GARCH', garch(0.1, 0.85), 2000, 1, { statistic: 'sd' }),
  single('GARCH 0.98', garch(0.08, 0.9), 1000, 1, { statistic: 'sd' }),
];

export const OTHERS: IntervalCase[] = [
  single('AR 0.9', ar(0.9), 500, 0, { statistic: 'median' }),
  single('exp(AR 0.97)', lognormal(0.97), 600, 1, { statistic: 'median' }),
  single('AR 0.8', ar(0.8), 1000, normalQuantile(0.05, 0, 1), quantile(0.05)),
  single('AR 0.95', ar(0.95), 500, normalQuantile(0.9, 0, 1), quantile(0.9)),
  // From 20 million rows.
  single('GARCH', garch(0.1, 0.85), 1500, -1.622, quantile(0.05)),
  single('AR 0.95', ar(0.95), 400, 1, { statistic: 'sd' }),
  single('GARCH', returns(garch(0.1, 0.85)), 1250, 0.05, { statistic: 'sharpe' }),
  single('AR 0.4', returns(ar(0.4)), 240, 0.05, { statistic: 'sharpe' }),
  single('AR 0.6', rising(ar(0.6)), 240, 0.002, { statistic: 'trend' }),
  single('AR 0.95', rising(ar(0.95)), 300, 0.002, { statistic: 'trend' }),
  single('AR 0.9 + season', rising(seasonal(ar(0.9), 100, 3)), 1000, 0.002, { statistic: 'trend' }),
  single('random walk', rising(walk), 1000, 0.002, { statistic: 'trend' }),
  pair('correlation', 'AR 0.9', ar(0.9), 500, 0.5),
  pair('correlation', 'AR 0.97', ar(0.97), 400, 0),
  pair('difference', 'AR 0.8', ar(0.8), 500, 0.7),
  single('periods of AR 0.8', ar(0.8), 600, 0, { statistic: 'difference', split: 200 }),
  single('AR 0.7 + season', seasonal(ar(0.7), 52, 3), 500),
  single('AR 0.9 with holes', holed(ar(0.9)), 1000),
  single(
    'two regimes',
    of({
      kind: 'hidden',
      transition: [
        [0.98, 0.02],
        [0.02, 0.98],
      ],
      mean: [-1, 1],
      sd: [1, 2],
    }),
    1000,
  ),
  single('AR 0.7, t(3) shocks', of({ kind: 'student', ar: 0.7, df: 3 }), 500),
  groups('chains of AR 0.95', 4, 500, ar(0.95)),
  groups('panel with an AR 0.8 factor', 10, 300, ar(0.3), ar(0.8)),
  groups('panel with a factor and levels', 12, 240, ar(0.5), ar(0), 0.3),
];

/** No stationary method covers here; it shows by how much. */
export const BEYOND: IntervalCase[] = [
  single('long memory, d = 0.3', (n, seed) => fractionalNoise(0.3, n, seed), 1000),
];
