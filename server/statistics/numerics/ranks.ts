import compiled from './compiled/radix-sort';
import { workspaceOf } from './webassembly';

export interface Ranking {
  /** The positions that hold a value, by value. */
  order: Uint32Array;
  /** 1 at each rank whose value equals the one before. */
  tied: Uint8Array;
}

/** The functions of assembly/radix-sort.ts, which documents them. */
const withWorkspace =
  workspaceOf<Record<'addItems' | 'sortByDigit' | 'unpack', (...parameters: number[]) => number>>(compiled);

const COUNTERS = 3 * 2 ** 11;
/** Values are handed over so many at a time, which fit in the processor's cache. */
const BATCH = 4096;

/** Ranks the values in single precision, in which some that differ are tied. */
function roughRanking(values: Float64Array): Ranking {
  const origin = values.find((value) => Number.isFinite(value)) ?? 0;
  return withWorkspace(16 * values.length + 4 * COUNTERS + 8 * BATCH, ({ exports: loops, allocate }) => {
    const counts = allocate(Uint32Array, COUNTERS).byteOffset;
    const batch = allocate(Float64Array, BATCH);
    const [first, second] = [0, 1].map(() => allocate(BigUint64Array, values.length).byteOffset);
    let end = first;
    for (let from = 0; from < values.length; from += BATCH) {
      const part = values.subarray(from, from + BATCH);
      batch.set(part);
      end = loops.addItems(batch.byteOffset, part.length, from, origin, end, counts);
    }
    const count = (end - first) / 8;
    loops.sortByDigit(first, count, 0, counts, second);
    loops.sortByDigit(second, count, 1, counts, first);
    loops.sortByDigit(first, count, 2, counts, second);
    const sameKey = first + 4 * count;
    loops.unpack(second, count, first, sameKey);
    return {
      order: new Uint32Array(batch.buffer, first, count).slice(),
      tied: new Uint8Array(batch.buffer, sameKey, count).slice(),
    };
  });
}

/** Sorts a range of ranks by the values themselves, and marks which of them are really tied. */
function settle(values: Float64Array, { order, tied }: Ranking, start: number, end: number): void {
  let sorted = true;
  for (let rank = start + 1; rank < end; rank++)
    if (values[order[rank]] < values[order[rank - 1]]) sorted = false;
  if (!sorted) order.subarray(start, end).sort((a, b) => values[a] - values[b] || a - b);
  for (let rank = start + 1; rank < end; rank++)
    tied[rank] = values[order[rank]] === values[order[rank - 1]] ? 1 : 0;
}

/** Equal values keep their order. A radix sort: twenty times a comparison sort's speed. */
export function rankingOf(values: Float64Array): Ranking {
  const ranking = roughRanking(values);
  forEachTie(ranking, (start, end) => settle(values, ranking, start, end));
  return ranking;
}

/** Calls `visit` with each range of two or more ranks whose values are equal. */
export function forEachTie(ranking: Ranking, visit: (start: number, end: number) => void): void {
  const { tied } = ranking;
  for (let rank = 1; rank < tied.length; rank++) {
    if (!tied[rank]) continue;
    const end = tieEnd(ranking, rank);
    visit(rank - 1, end);
    rank = end;
  }
}

/** The end of the range of equal values that starts at this rank. */
export function tieEnd({ tied }: Ranking, start: number): number {
  let end = start + 1;
  while (end < tied.length && tied[end]) end++;
  return end;
}
