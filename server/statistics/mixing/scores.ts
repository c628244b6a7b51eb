import { seededUniform } from '../numerics/random';
import { normalScoreTable, type Ranking, rankingOf, scoresByRank, tieEnd } from '../numerics/ranks';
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
  /** The chance that two unrelated rows hold the same value. */
  tieChance: number;
  /** Each group was ranked by itself, because they differ in level or spread. */
  withinGroups: boolean;
}

export const CLASSES = 40;
/** Classes are equally wide in normal score, out to this score. */
const CLASS_RANGE = 3.2;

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

function assignWithinGroups(
  order: Uint32Array,
  spans: Run[],
  level: Float64Array,
  magnitude: Float64Array,
): void {
  const spanAt = new Uint32Array(level.length);
  spans.forEach(({ start, end }, index) => spanAt.fill(index, start, end));
  const filled = spans.map(({ start }) => start);
  const grouped = new Uint32Array(level.length);
  for (const position of order) grouped[filled[spanAt[position]]++] = position;
  const tables = new Map<number, Float64Array>();
  spans.forEach(({ start }, index) => {
    const count = filled[index] - start;
    if (!tables.has(count)) tables.set(count, normalScoreTable(count));
    assignScores(grouped.subarray(start, start + count), tables.get(count)!, level, magnitude);
  });
}

/** Whether a group's two ends agree, and nearly as well as each does with its middle. A memory would have faded. */
function groupsDiffer(scores: Float64Array, spans: Run[]): boolean {
  let far = 0;
  let near = 0;
  let ends = 0;
  for (const { start, end } of spans) {
    const length = Math.ceil((end - start) / 4);
    const sumFrom = (from: number): number =>
      scores.subarray(from, from + length).reduce((sum, score) => sum + score);
    const [first, middle, last] = [start, (start + end - length) >> 1, end - length].map(sumFrom);
    far += (first * last) / length;
    near += (middle * (first + last)) / (2 * length);
    ends += length;
  }
  return far > 0.1 * ends && far > 0.65 * near;
}

function ranksWithinGroups(
  series: Series,
  spans: Run[],
  level: Float64Array,
  magnitude: Float64Array,
): boolean {
  if (spans.length < 2 || series.chains || series.levels) return false;
  const typical = series.values.length / spans.length;
  return typical >= 1000 || (typical >= 20 && (groupsDiffer(level, spans) || groupsDiffer(magnitude, spans)));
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
  used.forEach((code, index) => (renumbered[code] = index));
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
): { ties: [number, number][]; tieChance: number } {
  const { order } = ranking;
  const uniform = seededUniform(1);
  const ties: [number, number][] = [];
  let pairs = 0;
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
  }
  return { ties, tieChance: pairs / order.length ** 2 };
}

/** Leaves the ranking's ties in random order. */
export function scoresOf(series: Series, ranking: Ranking = rankingOf(series.values)): Scores {
  const { values, runs } = series;
  const { order } = ranking;
  const n = order.length;
  const table = scoresByRank(ranking);
  const codes = new Uint8Array(values.length).fill(MISSING);
  const { ties, tieChance } = classifyAndShuffleTies(ranking, table, codes);

  const level = new Float64Array(values.length);
  const magnitude = new Float64Array(values.length);
  assignScores(order, table, level, magnitude);
  const spans = groupSpans(series);
  const withinGroups = ranksWithinGroups(series, spans, level, magnitude);
  if (withinGroups) assignWithinGroups(order, spans, level, magnitude);

  const discrete = ties.length <= CLASSES && (2 * ties.length <= n || series.levels !== undefined);
  if (discrete)
    ties.forEach(([start, end], code) => order.subarray(start, end).forEach((t) => (codes[t] = code)));
  else if (withinGroups) order.forEach((t) => (codes[t] = classOf(level[t])));

  const present = n < values.length ? codes.map((code) => Number(code !== MISSING)) : null;
  const coded = {
    codes,
    runs,
    n,
    discrete,
    unordered: Boolean(series.levels),
    ...summarise(codes, level, n),
  };
  return {
    level: { values: level, present, runs, n },
    magnitude: { values: magnitude, present, runs, n },
    coded,
    tieChance,
    withinGroups,
  };
}
