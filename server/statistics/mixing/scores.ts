import { type ChainContrast, contrastChains } from '../chains/contrast';
import { groupsDiffer } from '../groups/differences';
import { groupIndices, randomisedRanks } from '../groups/within';
import { withSamplingLevels } from '../groups/sampling-levels';
import { seededUniform } from '../numerics/random';
import { type Ranking, rankingOf, scoresByRank, tieEnd } from '../numerics/ranks';
import { groupSpans, type Run, type Series } from '../series/series';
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

export const CLASSES = 40;
/** Classes are equally wide in normal score, out to this score. */
const CLASS_RANGE = 3.2;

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
  for (let rank = 0; rank < count; rank++) {
    level[order[rank]] = table[rank];
    magnitude[order[rank]] = table[2 * rank >= count ? 2 * rank - count : count - 1 - 2 * rank];
  }
}

/** Replaces both scores by those within each group, which no longer show its level or spread. */
function assignWithinGroups(
  order: Uint32Array,
  table: Float64Array,
  spans: Run[],
  level: Float64Array,
  magnitude: Float64Array,
): void {
  const within = withSamplingLevels(randomisedRanks(order, table, spans), spans);
  assignScores(rankingOf(within).order, table, level, magnitude);
  const magnitudes = magnitude.map((score, t) => (Number.isNaN(within[t]) ? NaN : score));
  const restored = rankingOf(withSamplingLevels(magnitudes, spans)).order;
  for (let rank = 0; rank < restored.length; rank++) magnitude[restored[rank]] = table[rank];
}

function tieChanceWithinGroups(ranking: Ranking, spans: Run[]): number {
  const { order } = ranking;
  const groupAt = groupIndices(spans);
  const sizes = new Float64Array(spans.length);
  for (const position of order) sizes[groupAt[position]]++;
  const alike = new Float64Array(spans.length);
  let matches = 0;
  for (let start = 0, end: number; start < order.length; start = end) {
    end = tieEnd(ranking, start);
    for (let rank = start; rank < end; rank++) {
      const group = groupAt[order[rank]];
      if (alike[group]) matches += (2 * alike[group]) / (sizes[group] - 1);
      alike[group]++;
    }
    for (let rank = start; rank < end; rank++) alike[groupAt[order[rank]]] = 0;
  }
  return Math.max(matches, 1) / order.length;
}

/** Renumbers the classes that occur, and measures them. */
function summarise(codes: Uint8Array, level: Float64Array, n: number): Pick<Coded, 'centres' | 'shares'> {
  const counts = new Float64Array(MISSING + 1);
  const sums = new Float64Array(MISSING + 1);
  for (let t = 0; t < codes.length; t++) {
    counts[codes[t]]++;
    sums[codes[t]] += level[t];
  }
  const used = Array.from({ length: CLASSES }, (_, code) => code).filter((code) => counts[code] > 0);
  const renumbered = new Uint8Array(MISSING + 1).fill(MISSING);
  for (const [index, code] of used.entries()) renumbered[code] = index;
  for (let t = 0; t < codes.length; t++) codes[t] = renumbered[codes[t]];
  return {
    centres: Float64Array.from(used, (code) => sums[code] / counts[code]),
    shares: Float64Array.from(used, (code) => counts[code] / n),
  };
}

const classOf = (score: number): number =>
  Math.max(0, Math.min(CLASSES - 1, Math.floor((score / CLASS_RANGE + 1) * (CLASSES / 2))));

/** Shuffling ties adds noise that is independent of everything, and so leaves β as it is. */
function classifyAndShuffleTies(
  ranking: Ranking,
  table: Float64Array,
  codes: Uint8Array,
): { ties: [number, number][]; tieChance: number; commonest: number } {
  const { order } = ranking;
  const uniform = seededUniform(1);
  const ties: [number, number][] = [];
  let pairs = 0;
  let commonest = 0;
  for (let start = 0, end: number; start < order.length; start = end) {
    end = tieEnd(ranking, start);
    if (ties.length <= CLASSES) ties.push([start, end]);
    const code = classOf(table[(start + end) >> 1]);
    for (let rank = start; rank < end; rank++) {
      const position = order[rank];
      const other = rank > start ? start + Math.floor(uniform() * (rank - start + 1)) : rank;
      codes[position] = code;
      order[rank] = order[other];
      order[other] = position;
    }
    pairs += (end - start) ** 2;
    commonest = Math.max(commonest, end - start);
  }
  return { ties, tieChance: pairs / order.length ** 2, commonest };
}

/** Leaves the ranking's ties in random order. */
export function scoresOf(series: Series, ranking: Ranking = rankingOf(series.values)): Scores {
  const { values, runs } = series;
  const { order } = ranking;
  const n = order.length;
  const table = scoresByRank(ranking);
  const codes = new Uint8Array(values.length).fill(MISSING);
  const { ties, tieChance, commonest } = classifyAndShuffleTies(ranking, table, codes);

  const level = new Float64Array(values.length);
  const magnitude = new Float64Array(values.length);
  assignScores(order, table, level, magnitude);
  const spans = groupSpans(series);
  const fewValues = ties.length <= CLASSES && (2 * ties.length <= n || series.levels !== undefined);
  const contrast = series.chains ? contrastChains(series, level, magnitude) : null;
  const longGroups = spans.length > 1 && n / spans.length >= LONG_GROUP && !fewValues;
  const withinGroups = series.chains
    ? contrast !== null && contrast.statistic > contrast.threshold
    : longGroups || groupsDiffer(level, magnitude, spans);
  const discrete = fewValues && !withinGroups;
  if (withinGroups) {
    assignWithinGroups(order, table, spans, level, magnitude);
    for (const t of order) codes[t] = classOf(level[t]);
  } else if (discrete) {
    ties.forEach(([start, end], code) => {
      for (const t of order.subarray(start, end)) codes[t] = code;
    });
  }

  const present = n < values.length ? codes.map((code) => Number(code !== MISSING)) : null;
  const coded = {
    codes,
    runs,
    n,
    discrete,
    unordered: Boolean(series.levels) && discrete,
    ...summarise(codes, level, n),
  };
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
