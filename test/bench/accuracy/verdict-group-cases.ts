import { cumsum, range } from 'd3-array';
import { randomSource, simulate, unitAr } from '../../simulate/processes';
import type { VerdictCase } from './verdict-cases';

type Shape = (x: number, t: number, group: number) => number;

/** Independent AR(1) paths with variance 1. */
export function groupsOf(count: number, rows: number, rho: number, seed: number, shape: Shape = (x) => x) {
  const { normal } = randomSource(seed);
  return range(count).map((group) => {
    let x = normal();
    const path = Float64Array.from(
      { length: rows },
      () => (x = rho * x + Math.sqrt(1 - rho * rho) * normal()),
    );
    return path.map((value, t) => shape(value, t, group));
  });
}

/** A fixed number for each group, with mean 0 and variance about 1. */
const trait = (group: number, kind = 0) => Math.SQRT2 * Math.sin((group + 1) * (2.4 + kind));
const ownLevel: Shape = (x, _, group) => x + trait(group);
const ownSpread: Shape = (x, _, group) => x * Math.exp(trait(group, 1) / 2);
const ownBoth: Shape = (x, t, group) => ownLevel(ownSpread(x, t, group), t, group);

/** A factor with this share of the variance, and the same memory as the series' own parts. */
export function withFactor(
  count: number,
  rows: number,
  rho: number,
  share: number,
  seed: number,
  shape: Shape = (x) => x,
) {
  const factor = unitAr(rho, rows, -seed - 1);
  return groupsOf(count, rows, rho, seed, (x, t, group) =>
    shape(Math.sqrt(1 - share) * x + Math.sqrt(share) * factor[t], t, group),
  );
}

/** β(a) of a Gaussian AR(1) is about ρᵃ/π once it is small. */
const thinningOf = (rho: number) => Math.ceil(Math.log(0.01 * Math.PI) / Math.log(rho));

const independent = (name: string, path: VerdictCase['path']): VerdictCase => ({
  name,
  expected: 'independent',
  path,
});
const mixing = (name: string, rho: number, path: VerdictCase['path']): VerdictCase => ({
  name,
  expected: 'mixing',
  thinning: thinningOf(rho),
  path,
});
const faulty = (name: string, cause: string | undefined, path: VerdictCase['path']): VerdictCase => ({
  name,
  expected: 'nonstationary',
  cause,
  path,
});

export const panelCases: VerdictCase[] = [
  independent('500 × 60, own means', (seed) => groupsOf(500, 60, 0, seed, ownLevel)),
  independent('500 × 252, own spreads', (seed) => groupsOf(500, 252, 0, seed, ownSpread)),
  independent('5,000 × 19, own means', (seed) => groupsOf(5000, 19, 0, seed, ownLevel)),
  independent('50 × 50, own means and spreads', (seed) => groupsOf(50, 50, 0, seed, ownBoth)),
  independent('3 × 300, means a little apart', (seed) =>
    groupsOf(3, 300, 0, seed, (x, _, group) => x + group / 4),
  ),
  independent('200 series of 1 to 40 rows', (seed) =>
    groupsOf(200, 40, 0, seed, ownBoth).map((rows, group) => rows.subarray(group % 40)),
  ),
  independent('100 × 40 coin flips, own odds', (seed) =>
    groupsOf(100, 40, 0, seed, (x, _, group) => Number(x > trait(group) / 2)),
  ),
  independent('10 × 250, nearly all one factor', (seed) => withFactor(10, 250, 0, 0.95, seed)),
  independent('100 × 100, a factor and own means', (seed) => withFactor(100, 100, 0, 0.3, seed, ownBoth)),
  independent('20 × 300, a factor with both signs', (seed) =>
    withFactor(20, 300, 0, 0.6, seed, (x, _, group) => (group % 2 ? x : -x)),
  ),
  mixing('200 × 30 of AR 0.7', 0.7, (seed) => groupsOf(200, 30, 0.7, seed)),
  mixing('200 × 30 of AR 0.7, own means and spreads', 0.7, (seed) => groupsOf(200, 30, 0.7, seed, ownBoth)),
  mixing('500 × 12 of AR 0.4, own means', 0.4, (seed) => groupsOf(500, 12, 0.4, seed, ownLevel)),
  mixing('4 × 500 of AR 0.9, own means', 0.9, (seed) => groupsOf(4, 500, 0.9, seed, ownLevel)),
  mixing('20 × 500 of AR 0.7 with a factor', 0.7, (seed) => withFactor(20, 500, 0.7, 0.5, seed)),
  {
    name: '10 × 1,000 of GARCH, own spreads',
    expected: 'mixing',
    path: (seed) =>
      range(10).map((group) =>
        simulate({ kind: 'garch', arch: 0.1, carry: 0.85 }, 1000, 10 * seed + group).map((x, t) =>
          ownSpread(x, t, group),
        ),
      ),
  },
  ...[5, 100].map((count) =>
    faulty(`${count} × 100 random walks`, undefined, (seed) =>
      groupsOf(count, 100, 0, seed).map((steps, group) => cumsum(steps).map((x) => x + 20 * trait(group))),
    ),
  ),
  {
    name: '500 groups of one row',
    expected: 'too-short',
    cause: 'no-pairs',
    path: (seed) => groupsOf(500, 1, 0, seed),
  },
];

/** Random-walk Metropolis for a standard normal, which repeats its value at each rejection. */
export function metropolis(starts: number[], draws: number, step: number, seed: number) {
  const { normal, uniform } = randomSource(seed);
  return starts.map((start) => {
    let x = start;
    return Float64Array.from({ length: draws }, () => {
      const proposal = x + step * normal();
      if (Math.log(uniform()) < (x * x - proposal * proposal) / 2) x = proposal;
      return x;
    });
  });
}

const asChains = (each: VerdictCase): VerdictCase => ({ ...each, chains: true });

export const chainCases: VerdictCase[] = [
  ...[
    independent('4 × 1,000 independent draws', (seed) => groupsOf(4, 1000, 0, seed)),
    mixing('4 × 1,000 of AR 0.9', 0.9, (seed) => groupsOf(4, 1000, 0.9, seed)),
    mixing('100 walkers × 88 of AR 0.6', 0.6, (seed) => groupsOf(100, 88, 0.6, seed)),
    {
      name: 'Metropolis, mostly rejecting',
      expected: 'mixing',
      path: (seed: number) => metropolis([0, 1, -1, 0.5], 2000, 12, seed),
    } as const,
    faulty('128 chains × 20 of AR 0.9', 'chains', (seed) => groupsOf(128, 20, 0.9, seed)),
    faulty('starts far to both sides', 'burn-in', (seed) => metropolis([-40, -15, 15, 40], 2000, 0.7, seed)),
    faulty('starts 5 SD to both sides', 'burn-in', (seed) =>
      groupsOf(4, 1000, 0.5, seed, (x, t, chain) => x + (chain % 2 ? 5 : -5) * Math.exp(-t / 60)),
    ),
    faulty('one chain off by 0.5 SD', 'chains', (seed) =>
      groupsOf(4, 1000, 0, seed, (x, _, chain) => x + Number(chain === 2) / 2),
    ),
    faulty('one chain twice as wide', 'chains', (seed) =>
      groupsOf(4, 1000, 0.5, seed, (x, _, chain) => (chain ? x : 2 * x)),
    ),
    faulty('chains that wander', undefined, (seed) =>
      groupsOf(4, 500, 0, seed).map((steps) => cumsum(steps)),
    ),
    faulty('one chain stuck for a seventh', 'stuck', (seed) =>
      groupsOf(4, 1000, 0.5, seed).map((draws, chain) =>
        chain === 1 ? draws.fill(draws[400], 400, 540) : draws,
      ),
    ),
  ].map(asChains),
  faulty('a lone series stuck at its end', 'stuck', (seed) => {
    const draws = unitAr(0.3, 1500, seed);
    return draws.fill(draws[1200], 1200);
  }),
];
