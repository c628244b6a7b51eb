import type { Verdict } from '../../../server/contract/reports/mixing';
import { autoregression, fractionalNoise, type Process, simulate } from '../../simulate/processes';

export interface VerdictCase {
  name: string;
  expected: Verdict;
  period?: number;
  /** The cause that the diagnosis must give. */
  cause?: string;
  /** The true thinning, which must be met to within a factor of 2. */
  thinning?: number;
  chains?: boolean;
  /** One series, or the groups of several. */
  path(seed: number): Float64Array | Float64Array[];
}

const white = autoregression();
type Shape = (x: number, t: number, n: number) => number;

const cases = (
  expected: Verdict,
  name: string,
  sizes: number[],
  path: (n: number, seed: number) => Float64Array,
  period?: number,
) =>
  sizes.map((n): VerdictCase => ({
    name: `${name}, n = ${n}`,
    expected,
    period,
    path: (seed) => path(n, seed),
  }));
const from =
  (process: Process, shape: Shape = (x) => x) =>
  (n: number, seed: number) =>
    simulate(process, n, seed).map((x, t) => shape(x, t, n));
const summed =
  (process: Process, drift = 0) =>
  (n: number, seed: number) => {
    let total = 0;
    return simulate(process, n, seed).map((x) => (total += x + drift));
  };
const wave =
  (period: number, size: number): Shape =>
  (x, t) =>
    x + size * Math.sin((2 * Math.PI * t) / period);
const regimes: Process = {
  kind: 'hidden',
  transition: [
    [0.97, 0.03],
    [0.06, 0.94],
  ],
  mean: [0, 0],
  sd: [1, 3],
};

export const verdictCases: VerdictCase[] = [
  ...cases('independent', 'normal noise', [250, 1000, 10_000], from(white)),
  ...cases('independent', 'heavy-tailed noise', [2000], from({ kind: 'student', ar: 0, df: 1 })),
  ...cases(
    'independent',
    'rare events',
    [2000],
    from(white, (x) => Number(x > 1.8)),
  ),
  ...cases(
    'independent',
    'coin flips',
    [500],
    from(white, (x) => Number(x > 0)),
  ),
  ...cases('independent', 'counts', [1000], from({ kind: 'counts', survival: 0, arrivals: 3 })),
  ...cases(
    'independent',
    'mostly zeros',
    [1000],
    from(white, (x) => Math.max(0, x - 0.5)),
  ),
  ...cases('mixing', 'AR 0.3', [500], from(autoregression(0.3))),
  ...cases('mixing', 'AR 0.9', [500, 2000], from(autoregression(0.9))),
  ...cases('mixing', 'AR 0.99', [10_000], from(autoregression(0.99))),
  ...cases('mixing', 'AR 0.999', [200_000], from(autoregression(0.999))),
  ...cases('mixing', 'damped cycle', [2000], from(autoregression(1.6, -0.9))),
  ...cases('mixing', 'a cycle that loses its phase', [2000], from(autoregression(1.9787, -0.988))),
  ...cases('mixing', 'seasonal AR', [2000], from(autoregression(...new Array(11).fill(0), 0.7))),
  ...cases(
    'mixing',
    'ARCH',
    [2000],
    from({ kind: 'nonlinear', c: 0, below: 0, above: 0, omega: 0.3, arch: 0.7 }),
  ),
  ...cases('mixing', 'GARCH', [5000], from({ kind: 'garch', arch: 0.1, carry: 0.85 })),
  ...cases('mixing', 'volatility regimes', [2000], from(regimes)),
  ...cases('slow', 'long memory, d = 0.3', [5000, 20_000], (n, seed) => fractionalNoise(0.3, n, seed)),
  ...cases('slow', 'long memory, d = 0.4', [10_000], (n, seed) => fractionalNoise(0.4, n, seed)),
  ...cases('slow', 'long memory, d = 0.15', [20_000], (n, seed) => fractionalNoise(0.15, n, seed)),
  ...cases('slow', 'Pareto spells', [20_000], from({ kind: 'renewal', tail: 1.6 })),
  ...cases('periodic', 'sine in noise', [300, 5000], from(white, wave(12, 1.5)), 12),
  ...cases('periodic', 'faint sine in AR 0.7', [5000], from(autoregression(0.7), wave(24, 0.8)), 24),
  ...cases('periodic', 'five slow cycles', [2000], from(autoregression(0.5), wave(365.25, 3)), 365.25),
  ...cases(
    'periodic',
    'clean sine',
    [1000],
    from(white, (x, t, n) => wave(37.3, 1)(x / 1000, t, n)),
    37.3,
  ),
  ...cases(
    'periodic',
    'weekly spike',
    [1000],
    from(white, (x, t) => x + 4 * Number(t % 7 === 0)),
    7,
  ),
  ...cases(
    'periodic',
    'alternation',
    [1000],
    from(white, (x, t) => x + 2 * (t % 2)),
    2,
  ),
  ...cases(
    'periodic',
    'rare spikes',
    [3000],
    from(white, (x, t) => x + 10 * Number(t % 60 === 0)),
    60,
  ),
  ...cases(
    'periodic',
    'a seasonal spread',
    [3000],
    from(white, (x, t) => x * Math.exp(Math.sin((Math.PI * t) / 12))),
    24,
  ),
  ...cases('mixing', 'an echo at lag 300', [10_000], (n, seed) => {
    const shocks = simulate(white, n + 300, seed);
    return shocks.subarray(300).map((shock, t) => shock + 0.8 * shocks[t]);
  }),
  ...cases('nonstationary', 'random walk', [200, 2000, 50_000], summed(white)),
  ...cases('nonstationary', 'random walk with drift', [1000], summed(autoregression(0.4), 0.2)),
  ...cases('nonstationary', 'random walk in noise', [2000], (n, seed) => {
    const noise = simulate(white, n, -seed);
    return summed(white)(n, seed).map((x, t) => x + 5 * noise[t]);
  }),
  ...cases(
    'nonstationary',
    'trend',
    [300, 5000],
    from(autoregression(0.5), (x, t, n) => x + (3 * t) / n),
  ),
  ...cases(
    'nonstationary',
    'trend with a season',
    [600],
    from(white, (x, t, n) => wave(12, 3)(x, t, n) + t / 8),
  ),
  ...cases(
    'nonstationary',
    'level shift',
    [300, 5000],
    from(autoregression(0.5), (x, t, n) => x + 2 * Number(t > 0.6 * n)),
  ),
  ...cases(
    'nonstationary',
    'burn-in',
    [2000],
    from(autoregression(0.7), (x, t) => x + 15 * Math.exp(-t / 80)),
  ),
  ...cases(
    'nonstationary',
    'shift in spread',
    [2000],
    from(white, (x, t, n) => (t > n / 2 ? 3 * x : x)),
  ),
  ...cases(
    'nonstationary',
    'doubling of the spread',
    [2000],
    from(white, (x, t, n) => (t > n / 2 ? 2 * x : x)),
  ),
  ...cases(
    'nonstationary',
    'counter',
    [500],
    from(white, (_, t) => t),
  ),
  ...cases('too-short', 'AR 0.7', [20, 60], from(autoregression(0.7))),
  ...cases('too-short', 'normal noise', [40], from(white)),
  ...cases(
    'constant',
    'one value',
    [500],
    from(white, () => 3),
  ),
];
