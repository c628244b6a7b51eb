import { type ChainContrast, contrastChains } from '../chains/contrast';
import { groupsDiffer } from '../groups/fixed-effects';
import { groupIndices, randomisedRanks } from '../groups/within';
import { withSamplingLevels } from '../groups/sampling-levels';
import { scatter, scoresByRank } from '../numerics/normal-scores';
import { seededUniform } from '../numerics/random';
import { type Ranking, rankingOf } from '../numerics/ranks';
import { groupSpans, type Run, type Series } from '../series/series';
import { CLASSES, classEnds, classified, valueEnds } from './classes';
import { type Coded, MISSING } from './coded';
import type { Centred } from './gaussian/burg';

/**
 * The series as ranks only. β is the same for any one-to-one change of the values, so nothing is lost,
 * and neither units nor a wild value can matter.
 */
export interface Scores {
  /** Normal scores of the values. */
  level: Centred;
  /** Normal scores of the distances from the median, in ranks. */
  magnitude: Centred;
  coded: Coded;
  /** The chance that two unrelated rows of a group hold the same value. */
  tieChance: number;
  /** It takes a few values, each of them often: states or small counts. */
  fewValues: boolean;
  /** Rows that do not hold the commonest value. */
  events: number;
  /** Null unless there are several chains, long enough to be compared. */
  contrast: ChainContrast | null;
  /** Each group was ranked by itself, because they differ in level or spread. */
  withinGroups: boolean;
}

/** Groups this long lose nothing by being ranked apart, which also evens out the shapes of their laws. */
const LONG_GROUP = 1000;

/** Writes both scores for positions listed in order of value. */
function assignScores(
  order: Uint32Array,
  table: Float64Array,
  level: Float64Array,
  magnitude: Float64Array,
): void {
  const count = order.length;
  const middle = Math.ceil(count / 2);
  scatter(table, order, level);
  // From the median outwards, the two sides take the ranks of the magnitude in turn.
  scatter(table, order.subarray(0, middle), magnitude, count - 1, -2);
  scatter(table, order.subarray(middle), magnitude, 2 * middle - count, 2);
}

/** Replaces both scores by those within each group, which no longer show its level or spread, and ranks the new levels. */
function assignWithinGroups(
  order: Uint32Array,
  table: Float64Array,
  spans: Run[],
  level: Float64Array,
  magnitude: Float64Array,
): Ranking {
  const within = withSamplingLevels(randomisedRanks(order, table, spans), spans);
  const ranking = rankingOf(within);
  assignScores(ranking.order, table, level, magnitude);
  const magnitudes = magnitude.map((score, t) => (Number.isNaN(within[t]) ? NaN : score));
  scatter(table, rankingOf(withSamplingLevels(magnitudes, spans)).order, magnitude);
  return ranking;
}

function tieChanceWithinGroups({ order, ties }: Ranking, spans: Run[]): number {
  const groupAt = groupIndices(spans);
  const sizes = new Float64Array(spans.length);
  for (const position of order) sizes[groupAt[position]]++;
  const alike = new Float64Array(spans.length);
  let matches = 0;
  for (let k = 0; k < ties.length; k += 2) {
    const start = ties[k];
    const end = ties[k + 1];
    for (let rank = start; rank < end; rank++) {
      const group = groupAt[order[rank]];
      if (alike[group]) matches += (2 * alike[group]) / (sizes[group] - 1);
      alike[group]++;
    }
    for (let rank = start; rank < end; rank++) alike[groupAt[order[rank]]] = 0;
  }
  return Math.max(matches, 1) / order.length;
}

/** Shuffling ties adds noise that is independent of everything, and so leaves β as it is. */
function shuffleTies({ order, ties }: Ranking): { distinct: number; tieChance: number; commonest: number } {
  const uniform = seededUniform(1);
  let distinct = order.length;
  let pairs = order.length;
  let commonest = 1;
  for (let k = 0; k < ties.length; k += 2) {
    const start = ties[k];
    const end = ties[k + 1];
    for (let rank = start + 1; rank < end; rank++) {
      const position = order[rank];
      const other = start + Math.floor(uniform() * (rank - start + 1));
      order[rank] = order[other];
      order[other] = position;
    }
    const size = end - start;
    distinct -= size - 1;
    pairs += size * (size - 1);
    commonest = Math.max(commonest, size);
  }
  return { distinct, tieChance: pairs / order.length ** 2, commonest };
}

/** Leaves the ranking's ties in random order. */
export function scoresOf(series: Series, ranking: Ranking = rankingOf(series.values)): Scores {
  const { values, runs } = series;
  const { order } = ranking;
  const n = order.length;
  const table = scoresByRank(ranking);
  const { distinct, tieChance, commonest } = shuffleTies(ranking);

  const level = new Float64Array(values.length);
  const magnitude = new Float64Array(values.length);
  assignScores(order, table, level, magnitude);
  const spans = groupSpans(series);
  const fewValues = distinct <= CLASSES && (2 * distinct <= n || series.levels !== undefined);
  const contrast = series.chains ? contrastChains(series, level, magnitude) : null;
  const longGroups = spans.length > 1 && n / spans.length >= LONG_GROUP && !fewValues;
  const withinGroups = series.chains
    ? contrast !== null && contrast.statistic > contrast.threshold
    : longGroups || groupsDiffer(level, magnitude, spans);
  const discrete = fewValues && !withinGroups;
  const ranked = withinGroups ? assignWithinGroups(order, table, spans, level, magnitude) : ranking;
  const ends = discrete ? valueEnds(ranked) : classEnds(ranked, table);
  const classes = classified(values.length, ranked, table, ends);

  const present = n < values.length ? classes.codes.map((code) => Number(code !== MISSING)) : null;
  const coded = { ...classes, runs, n, discrete, unordered: Boolean(series.levels) && discrete };
  return {
    level: { values: level, present, runs, n },
    magnitude: { values: magnitude, present, runs, n },
    coded,
    tieChance: withinGroups ? tieChanceWithinGroups(ranking, spans) : tieChance,
    fewValues,
    events: n - commonest,
    contrast,
    withinGroups,
  };
}
