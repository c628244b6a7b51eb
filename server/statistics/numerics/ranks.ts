import compiled from './compiled/radix-sort';
import { workspaceOf } from './webassembly';

export interface Ranking {
  /** The positions that hold a value, by value. */
  order: Uint32Array;
  /** 1 at each rank whose value equals the one before. */
  tied: Uint8Array;
  /** The start and the end, in turn, of each range of two or more ranks whose values are equal. */
  ties: Uint32Array;
}

/** The functions of assembly/radix-sort.ts, which documents them. */
const withWorkspace =
  workspaceOf<
    Record<'addItems' | 'sortByDigit' | 'unpack' | 'listTies', (...parameters: number[]) => number>
  >(compiled);

const COUNTERS = 3 * 2 ** 11;
/** Values are handed over so many at a time, which fit in the processor's cache. */
const BATCH = 4096;

function tiesOf(tied: Uint8Array): Uint32Array {
  return withWorkspace(5 * tied.length, ({ exports: loops, allocate }) => {
    const marks = allocate(Uint8Array, tied.length);
    marks.set(tied);
    const edges = allocate(Uint32Array, tied.length + 1);
    return edges.slice(0, loops.listTies(marks.byteOffset, tied.length, edges.byteOffset));
  });
}

/** Ranks the values in single precision, in which some that differ are tied. */
function roughRanking(values: Float64Array): Omit<Ranking, 'ties'> {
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

/** The starts and ends of those ranges of ranks whose values are not all equal. */
function falseTies(values: Float64Array, order: Uint32Array, ties: Uint32Array): [number, number][] {
  const found: [number, number][] = [];
  for (let k = 0; k < ties.length; k += 2) {
    let rank = ties[k] + 1;
    while (rank < ties[k + 1] && values[order[rank]] === values[order[rank - 1]]) rank++;
    if (rank < ties[k + 1]) found.push([ties[k], ties[k + 1]]);
  }
  return found;
}

/** Equal values keep their order. A radix sort: twenty times a comparison sort's speed. */
export function rankingOf(values: Float64Array): Ranking {
  const { order, tied } = roughRanking(values);
  const ties = tiesOf(tied);
  const unsettled = falseTies(values, order, ties);
  for (const [start, end] of unsettled) {
    order.subarray(start, end).sort((a, b) => values[a] - values[b] || a - b);
    for (let rank = start + 1; rank < end; rank++)
      tied[rank] = Number(values[order[rank]] === values[order[rank - 1]]);
  }
  return { order, tied, ties: unsettled.length ? tiesOf(tied) : ties };
}

/** The end of the range of equal values that starts at this rank. */
export function tieEnd({ tied }: Ranking, start: number): number {
  let end = start + 1;
  while (end < tied.length && tied[end]) end++;
  return end;
}
