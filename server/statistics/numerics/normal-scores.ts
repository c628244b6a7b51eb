import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { forEachTie, type Ranking } from './ranks';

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

/** Beyond rank 2,048 scores are interpolated over a thousandth of the rank, which is right to 10⁻⁷. */
export function normalScoreTable(count: number): Float64Array {
  const table = new Float64Array(count);
  const half = Math.ceil(count / 2);
  for (let from = 0, score = normalScore(0, count); from < half;) {
    const step = Math.max(1, from >> 10);
    const next = normalScore(from + step, count);
    fillBothEnds(table, from, Math.min(half, from + step), score, (next - score) / step);
    from += step;
    score = next;
  }
  return table;
}

/** Writes a straight line into a range, and its negative into the mirror image of that range. */
function fillBothEnds(table: Float64Array, start: number, end: number, first: number, slope: number): void {
  for (let rank = start; rank < end; rank++) {
    const score = rank > start ? first + slope * (rank - start) : first;
    table[rank] = score;
    table[table.length - 1 - rank] = -score;
  }
}

/** Scores lie so close beyond this rank that halfway between two is as good as exact. */
const DENSE_FROM_RANK = 2000;

function scatter(table: Float64Array, order: Uint32Array, scores: Float64Array): void {
  for (let rank = 0; rank < order.length; rank++) scores[order[rank]] = table[rank];
}

/** Normal scores of the ranks, with tied values sharing their mean rank. */
export function rankNormalised(length: number, ranking: Ranking): Float64Array {
  const { order } = ranking;
  const table = scoresByRank(ranking);
  const scores = new Float64Array(length);
  if (order.length < length) scores.fill(NaN);
  scatter(table, order, scores);
  forEachTie(ranking, (start, end) => {
    const middle = (start + end - 1) / 2;
    const score =
      Number.isInteger(middle) || Math.min(start, order.length - end) > DENSE_FROM_RANK
        ? (table[Math.floor(middle)] + table[Math.ceil(middle)]) / 2
        : normalScore(middle, order.length);
    for (let rank = start; rank < end; rank++) scores[order[rank]] = score;
  });
  return scores;
}
