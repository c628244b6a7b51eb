import compiled from '../../numerics/compiled/pair-counts';
import { workspacesOf } from '../../numerics/webassembly';
import type { Span } from '../../series/series';
import { type Cells, cellShares, positionsByCell } from './cells';

/**
 * Half the L1 distance between the joint histogram of (past at t, future at t + shift) and the product of the
 * marginal with itself. Both sum to 1, so this is the mass by which occupied cells exceed the product.
 * NaN where no pair exists. It is quickest when called with rising shifts.
 */
export type Distance = (shift: number) => number;

const workspace = workspacesOf<{
  countPairs(past: number, future: number, count: number, size: number, table: number): void;
  sumOut(table: number, size: number, rest: number, firsts: number, seconds: number): void;
  excessMass(counts: number, size: number, cells: number, weight: number, shares: number): number;
}>(compiled);

function sparseDistance(past: Cells, future: Int32Array, runs: Span[]): Distance {
  const shares = cellShares(past);
  const { positions, starts } = positionsByCell(past);
  const runEnd = new Int32Array(future.length);
  for (const { start, end } of runs) runEnd.fill(end, start, end);
  const ends = positions.map((t) => runEnd[t]);
  const [partners, counts] = [new Int32Array(future.length), new Int32Array(past.count + 1)];
  return (shift) => {
    let [pairs, excess] = [0, 0];
    for (let k = 0; k < starts[past.count]; k++) {
      partners[k] = positions[k] + shift < ends[k] ? future[positions[k] + shift] : past.count;
      if (partners[k] !== past.count) pairs++;
    }
    for (let cell = 0; cell < past.count; cell++) {
      for (let k = starts[cell]; k < starts[cell + 1]; k++) counts[partners[k]]++;
      for (let k = starts[cell]; k < starts[cell + 1]; k++) {
        const other = partners[k];
        if (other !== past.count) excess += Math.max(0, counts[other] / pairs - shares[cell] * shares[other]);
        counts[other] = 0;
      }
    }
    return pairs ? excess : NaN;
  };
}

/** Packing pays when the table of pairs of pairs is small beside the series and stays in the cache. */
const PACKING = { largestSize: 20, rowsPerCell: 2 };

function denseDistance(past: Cells, future: Int32Array, runs: Span[]): Distance {
  const [length, cells] = [future.length, past.count];
  const size = cells + 1;
  const area = size * size;
  const packs =
    runs.length === 1 && size <= PACKING.largestSize && length >= PACKING.rowsPerCell * area * area;
  const { exports, allocate } = workspace(
    6 * length + 4 * area * (packs ? area + 2 * size + 3 : 1) + 8 * size + 2048,
  );
  const [pastIds, futureIds] = [allocate(Uint16Array, length), allocate(Uint16Array, length)];
  const shares = allocate(Float64Array, cells);
  pastIds.set(past.ids);
  futureIds.set(future);
  shares.set(cellShares(past));

  const distanceOf = (table: Uint32Array, pairs: number): number => {
    for (let k = 0; k < size; k++)
      pairs -= table[cells * size + k] + (k < cells ? table[k * size + cells] : 0);
    return pairs > 0 ? exports.excessMass(table.byteOffset, size, cells, 1 / pairs, shares.byteOffset) : NaN;
  };
  if (!packs) {
    const table = allocate(Uint32Array, area);
    return (shift) => {
      let pairs = 0;
      table.fill(0);
      for (const { start, end } of runs) {
        const count = Math.max(0, end - start - shift);
        const [from, to] = [pastIds.byteOffset + 2 * start, futureIds.byteOffset + 2 * (start + shift)];
        exports.countPairs(from, to, count, size, table.byteOffset);
        pairs += count;
      }
      return distanceOf(table, pairs);
    };
  }

  // Rows 2k and 2k + 1 share one code. A count of such codes s apart holds all pairs at the shift 2s,
  // and half of those at 2s − 1 and at 2s + 1, for a quarter of the increments.
  const half = Math.ceil(length / 2);
  const [packedPast, packedFuture] = [pastIds, futureIds].map((ids) => {
    const codes = allocate(Uint16Array, half);
    for (let k = 0; k < half; k++)
      codes[k] = ids[2 * k] * size + (2 * k + 1 < length ? ids[2 * k + 1] : cells);
    return codes;
  });
  const [table, byPast] = [allocate(Uint32Array, area * area), allocate(Uint32Array, 2 * size * area)];
  const counted = new Map<number, Uint32Array[]>();
  /** Tables of (first, first), (first, second), (second, first) and (second, second) of the two codes. */
  const tablesAt = (apart: number): Uint32Array[] => {
    if (counted.has(apart)) return counted.get(apart)!;
    table.fill(0);
    byPast.fill(0);
    exports.countPairs(
      packedPast.byteOffset,
      packedFuture.byteOffset + 2 * apart,
      half - apart,
      area,
      table.byteOffset,
    );
    exports.sumOut(table.byteOffset, size, area, byPast.byteOffset, byPast.byteOffset + 4 * size * area);
    const tables = [0, 1, 2, 3].map(() => new Uint32Array(area));
    for (let row = 0, k = 0; row < 2 * size; row++) {
      const [withFirst, withSecond] = row < size ? tables : tables.slice(2);
      const offset = (row % size) * size;
      for (let first = 0; first < size; first++) {
        for (let second = 0; second < size; second++, k++) {
          withFirst[offset + first] += byPast[k];
          withSecond[offset + second] += byPast[k];
        }
      }
    }
    counted.delete(apart - 2);
    counted.set(apart, tables);
    return tables;
  };
  const joint = allocate(Uint32Array, area);
  return (shift) => {
    const apart = shift >> 1;
    const [even, odd] =
      shift % 2 ? [tablesAt(apart)[1], tablesAt(apart + 1)[2]] : [tablesAt(apart)[0], tablesAt(apart)[3]];
    joint.set(even.map((count, cell) => count + odd[cell]));
    return distanceOf(
      joint,
      joint.reduce((sum, count) => sum + count, 0),
    );
  };
}

export function distanceBetween(past: Cells, future: Int32Array, runs: Span[]): Distance {
  const tableFits = past.count < 2 ** 12 && past.count ** 2 <= Math.max(1024, 2 * future.length);
  return (tableFits ? denseDistance : sparseDistance)(past, future, runs);
}
