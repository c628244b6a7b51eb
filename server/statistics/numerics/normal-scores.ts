import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import type { Ranking } from './ranks';

/** Blom's normal score of a rank that counts from 0. */
export function normalScore(rank: number, count: number): number {
  return normalQuantile((rank + 5 / 8) / (count + 1 / 4), 0, 1);
}

let latestTable: WeakRef<Float64Array> | undefined;

/** Not to be written to: the columns of a table and their remainders are mostly of one length, and share it. */
export function scoresByRank({ order }: Ranking): Float64Array {
  const latest = latestTable?.deref();
  if (latest?.length === order.length) return latest;
  const table = normalScoreTable(order.length);
  latestTable = new WeakRef(table);
  return table;
}

/** Scores are computed at ranks this share apart. A cubic between them is right to 10⁻⁸. */
const KNOT_SPACING = 1 / 32;

interface Knot {
  rank: number;
  score: number;
  /** Of the score by the rank, which is one over the normal density of rows. */
  slope: number;
}

function knotAt(rank: number, count: number): Knot {
  const score = normalScore(rank, count);
  return { rank, score, slope: (Math.sqrt(2 * Math.PI) * Math.exp(0.5 * score * score)) / (count + 1 / 4) };
}

/** Writes Hermite's cubic from one knot up to the next, and its negative at the mirrored ranks. */
function fillBetween(table: Float64Array, from: Knot, to: Knot): void {
  const width = to.rank - from.rank;
  const chord = (to.score - from.score) / width;
  const square = (3 * chord - 2 * from.slope - to.slope) / width;
  const cube = (from.slope + to.slope - 2 * chord) / width ** 2;
  for (let k = 0; k < width; k++) {
    const score = from.score + k * (from.slope + k * (square + k * cube));
    table[from.rank + k] = score;
    table[table.length - 1 - from.rank - k] = -score;
  }
}

/** The normal score of each rank. */
export function normalScoreTable(count: number): Float64Array {
  const table = new Float64Array(count);
  // Of an odd count, the middle rank keeps its 0.
  const half = count >> 1;
  for (let from = knotAt(0, count); from.rank < half;) {
    const to = knotAt(Math.min(half, from.rank + Math.max(1, Math.floor(KNOT_SPACING * from.rank))), count);
    fillBetween(table, from, to);
    from = to;
  }
  return table;
}

/** Scores lie so close beyond this rank that halfway between two is as good as exact. */
const DENSE_FROM_RANK = 2000;

/** Gives the positions the table's entries from `first` on, `step` apart. */
export function scatter(
  table: Float64Array,
  positions: Uint32Array,
  into: Float64Array,
  first = 0,
  step = 1,
): void {
  for (let k = 0; k < positions.length; k++) into[positions[k]] = table[first + step * k];
}

/** Normal scores of the ranks, with tied values sharing their mean rank. */
export function rankNormalised(length: number, ranking: Ranking): Float64Array {
  const { order, ties } = ranking;
  const table = scoresByRank(ranking);
  const scores = new Float64Array(length);
  if (order.length < length) scores.fill(NaN);
  scatter(table, order, scores);
  for (let k = 0; k < ties.length; k += 2) {
    const start = ties[k];
    const end = ties[k + 1];
    const middle = (start + end - 1) / 2;
    const score =
      Number.isInteger(middle) || Math.min(start, order.length - end) > DENSE_FROM_RANK
        ? (table[Math.floor(middle)] + table[Math.ceil(middle)]) / 2
        : normalScore(middle, order.length);
    for (let rank = start; rank < end; rank++) scores[order[rank]] = score;
  }
  return scores;
}
