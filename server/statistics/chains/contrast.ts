import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { greatest, mean, median, sum } from 'd3-array';
import { cutEvenly, type Span } from '../numerics/span';
import { summarise } from '../numerics/summary';
import type { Series } from '../series/series';
import { trimmedGroups } from './split';

/** The chains that stand apart from the others. */
export interface OddChains {
  /** Counted from 0. */
  chains: number[];
  aspect: 'level' | 'spread';
  /** The difference of means in the others' SDs, or the ratio of SDs. Null for categories, or if the others are constant. */
  size: number | null;
}

export interface ChainContrast {
  /** The farthest chain's distance from the others, in standard errors. */
  statistic: number;
  threshold: number;
  odd: OddChains;
}

/** Few, so that each outlasts the memory. */
const BATCHES = 8;
const SHORTEST_BATCH = 5;
/** For a whole column. A model has hundreds of columns, and hardly any should be flagged by chance. */
const FALSE_ALARM = 2e-4;
/** From this many chains, their own scatter is a yardstick too. */
const MANY_CHAINS = 8;
/** The median absolute deviation of a normal law, in SDs. */
const NORMAL_MAD = 0.6745;
/** Neighbouring batches that correlate more than this leave no telling how uncertain a chain's mean is. */
const HIGHEST_CORRELATION = 0.9;

const meanOver = (scores: Float64Array, { start, end }: Span): number =>
  sum(scores.subarray(start, end)) / (end - start);

/** Of one chain's mean, from batch means, allowing for what neighbouring batches still share. */
function standardErrorOf(batches: number[][], means: number[]): number {
  const deviations = batches.map((own, chain) => own.map((value) => value - means[chain]));
  const squares = sum(deviations.flat(), (value) => value * value);
  const products = sum(deviations, (own) => sum(own.slice(1), (value, k) => value * own[k]));
  const rho = Math.min(HIGHEST_CORRELATION, Math.max(0, products / squares + 1 / BATCHES || 0));
  return Math.sqrt(((squares / (means.length * BATCHES * (BATCHES - 1))) * (1 + rho)) / (1 - rho));
}

function farthest(scores: Float64Array, chains: Span[]): { statistic: number; chains: number[] } {
  const batches = chains.map((chain) => cutEvenly(chain, BATCHES).map((batch) => meanOver(scores, batch)));
  const means = batches.map((own) => mean(own)!);
  const centre = median(means)!;
  const scatter = chains.length < MANY_CHAINS ? 0 : median(means, (each) => Math.abs(each - centre))!;
  const error = Math.max(standardErrorOf(batches, means), scatter / NORMAL_MAD);
  const extreme = greatest(means, (each) => Math.abs(each - centre))!;
  const distance = Math.abs(extreme - mean(means)!) * Math.sqrt(means.length / (means.length - 1));
  return {
    statistic: distance / error,
    chains: means.flatMap((each, chain) => ((each - centre) / (extreme - centre) > 1 / 2 ? [chain] : [])),
  };
}

function sizeOf(
  { values, levels }: Series,
  chains: Span[],
  { chains: odd, aspect }: Omit<OddChains, 'size'>,
): number | null {
  const summaries = chains.map(({ start, end }) => summarise(values.subarray(start, end)));
  const [apart, others] = [true, false].map((wanted) => {
    const side = summaries.filter((_, chain) => odd.includes(chain) === wanted);
    return { mean: mean(side, (each) => each.mean)!, sd: mean(side, (each) => each.sd)! };
  });
  const size = (aspect === 'level' ? apart.mean - others.mean : apart.sd) / others.sd;
  return Number.isFinite(size) && !levels ? size : null;
}

/**
 * Compares each chain's level and spread with the others', by what the chains' own memory allows. R-hat weighs an
 * offset against the spread of the draws, and so passes one that thousands of draws leave in no doubt.
 */
export function contrastChains(
  series: Series,
  level: Float64Array,
  magnitude: Float64Array,
): ChainContrast | null {
  const chains = trimmedGroups(series);
  if (chains.length < 2 || chains.some(({ start, end }) => end - start < BATCHES * SHORTEST_BATCH))
    return null;
  // Bonferroni over the chains, two aspects and two sides; then Wallace's conversion of a normal deviate to Student's t.
  const deviate = normalQuantile(1 - FALSE_ALARM / (4 * chains.length), 0, 1);
  const freedom = chains.length * (BATCHES - 1);
  const threshold = Math.sqrt(freedom * Math.expm1(deviate ** 2 / (freedom - 1 / 2)));
  const inLevel = farthest(level, chains);
  const inSpread = farthest(magnitude, chains);
  // A chain that lies to one side also lies far from the median, so the level is the better account.
  const aspect = inLevel.statistic > Math.min(threshold, inSpread.statistic) ? 'level' : 'spread';
  const found = aspect === 'level' ? inLevel : inSpread;
  const odd = { chains: found.chains, aspect } as const;
  return { statistic: found.statistic, threshold, odd: { ...odd, size: sizeOf(series, chains, odd) } };
}
