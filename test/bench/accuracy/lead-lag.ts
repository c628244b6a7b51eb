import { mean, range } from 'd3-array';
import { leadLagOf } from '../../../server/statistics/lead-lag/lead-lag';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { simulate, unitAr } from '../../simulate/processes';
import { mark, table } from '../print';
import { ar, garch, other, type Path, walk } from './interval-cases';

const PATHS = 300;
const MOST_FALSE = 0.05;

type Pair = (seed: number) => Float64Array[];

const apart =
  (path: Path, n: number): Pair =>
  (seed) => [path(n, seed), path(n, other(seed))];
/** A cycle whose size drifts, and whose phase differs from path to path. */
const season: Path = (n, seed) => {
  const size = unitAr(0.995, n, other(seed, 2));
  return unitAr(0.7, n, seed).map((x, t) => x + (3 + size[t]) * Math.sin((2 * Math.PI * t) / 24 + seed));
};
const together =
  (pair: Pair): Pair =>
  (seed) => {
    const [x, y] = pair(seed);
    return [x, y.map((value, t) => 0.8 * x[t] + 0.6 * value)];
  };
/** The second column is an AR 0.7 that the first, an AR 0.9, drives from `lag` rows back. */
const driven =
  (n: number, lag: number, push: (x: number, noise: number) => number): Pair =>
  (seed) => {
    const x = unitAr(0.9, n, seed);
    const y = unitAr(0, n, other(seed));
    for (let t = lag; t < n; t++) y[t] = 0.7 * y[t - 1] + push(x[t - lag], y[t]);
    return [x, y];
  };

const UNRELATED: Record<string, Pair> = {
  'AR 0.9, 240': apart(ar(0.9), 240),
  'AR 0.97, 1000': apart(ar(0.97), 1000),
  'AR 0.99, 3000': apart(ar(0.99), 3000),
  'random walks, 1000': apart(walk, 1000),
  'exp(AR 0.95), 1000': apart((n, seed) => unitAr(0.95, n, seed).map(Math.exp), 1000),
  'GARCH, 1000': apart(garch(0.1, 0.88), 1000),
  'two-state chains, 1000': apart(
    (n, seed) =>
      simulate(
        {
          kind: 'chain',
          transition: [
            [0.97, 0.03],
            [0.05, 0.95],
          ],
        },
        n,
        seed,
      ),
    1000,
  ),
  'changing seasons, 1000': apart(season, 1000),
  'AR 0.95 correlated in the same row, 1000': together(apart(ar(0.95), 1000)),
};

const LEADS: Record<string, { pair: Pair; lag: number }> = {
  'level, by 3, 500': { pair: driven(500, 3, (x, noise) => x + noise), lag: 3 },
  'level, by 25, 2000': { pair: driven(2000, 25, (x, noise) => 0.6 * x + noise), lag: 25 },
  'square, by 4, 1000': { pair: driven(1000, 4, (x, noise) => x * x + noise), lag: 4 },
  'size of moves, by 2, 2000': { pair: driven(2000, 2, (x, noise) => Math.exp(x) * noise), lag: 2 },
};

const share = (flags: boolean[]) => mean(flags, Number)!;
const shown = (rate: number) => `${(100 * rate).toFixed(1)}%`;

export function benchLeadLag(seed: number) {
  const resultsOf = (pair: Pair, paths: number) =>
    range(paths).map((path) => {
      const [x, y] = pair(seed + path);
      return leadLagOf(unbrokenSeries(x), y);
    });
  const falseRow = table(`False leads, on ${PATHS} paths`, 'columns, rows', 'any link claimed');
  for (const [name, pair] of Object.entries(UNRELATED)) {
    const rate = share(resultsOf(pair, PATHS).map(({ leader }) => leader !== null));
    falseRow(name, shown(rate) + mark(rate <= MOST_FALSE));
  }
  const trueRow = table(
    `True leads, on ${PATHS / 3} paths`,
    'lead, rows',
    'right leader',
    'and lag within 1',
  );
  for (const [name, { pair, lag }] of Object.entries(LEADS)) {
    const results = resultsOf(pair, PATHS / 3);
    trueRow(
      name,
      shown(share(results.map(({ leader }) => leader === 'first'))),
      shown(
        share(
          results.map(({ leader, forward }) => leader === 'first' && Math.abs(forward.peak!.lag - lag) <= 1),
        ),
      ),
    );
  }
}
