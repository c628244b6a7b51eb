import { withPairWorkspace } from '../../numerics/pair-counts';
import type { Span } from '../../numerics/span';
import { type Cells, cellShares, positionsByCell } from './cells';

/** Is called with rising shifts. */
type Distance = (shift: number) => number;

function sparseDistance(past: Cells, future: Int32Array, runs: Span[]): Distance {
  const shares = cellShares(past);
  const { positions, starts } = positionsByCell(past);
  const runEnd = new Int32Array(future.length);
  for (const { start, end } of runs) runEnd.fill(end, start, end);
  const ends = positions.map((t) => runEnd[t]);
  const partners = new Int32Array(future.length);
  const counts = new Int32Array(past.count + 1);
  return (shift) => {
    let pairs = 0;
    let excess = 0;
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

/** Counts held at a time, and the most shifts that they may cover. */
const BATCH = { counts: 2 ** 21, shifts: 100 };
const ROWS_A_PACKED_CODE = 8;

/** Runs are laid out with `lastShift` missing cells after each, so that no pair needs a check. */
function denseDistances(
  past: Cells,
  future: Int32Array,
  runs: Span[],
  shiftCount: number,
  lastShift: number,
  measureAll: (distance: Distance) => number[],
): number[] {
  const cells = past.count;
  const size = cells + 1;
  const length = future.length + (runs.length - 1) * lastShift;
  const batch = 4 * Math.ceil(Math.min(shiftCount, BATCH.shifts, BATCH.counts / size ** 2) / 4);
  const pack =
    batch > 4
      ? Math.max(1, Math.min(4, Math.floor(Math.log(length / ROWS_A_PACKED_CODE) / Math.log(size))))
      : 1;
  const keys = size ** pack;
  const padded = length + lastShift + batch + 16;
  const bytes = 4 * (2 * padded + keys + (batch + 8) * size * (size + 1) + 2 * size) + 1024;
  return withPairWorkspace(bytes, ({ exports, allocate }) => {
    const layOut = (ids: Int32Array): Uint16Array => {
      const codes = allocate(Uint16Array, padded).fill(cells);
      runs.forEach(({ start, end }, k) => codes.set(ids.subarray(start, end), start + k * lastShift));
      return codes;
    };
    const pastCodes = layOut(past.ids);
    const futureCodes = future === past.ids ? pastCodes : layOut(future);
    const [ends, positions, block, table] = [keys, length, (batch + 8) * size, batch * size * size].map(
      (count) => allocate(Uint32Array, count),
    );
    const shares = allocate(Float64Array, cells);

    exports.groupPositions(
      pastCodes.byteOffset,
      length,
      size,
      pack,
      keys,
      ends.byteOffset,
      positions.byteOffset,
    );

    let first = -Infinity;
    return measureAll((shift) => {
      if (shift >= first + batch) {
        first = shift;
        table.fill(0);
        exports.countShifts(
          ends.byteOffset,
          positions.byteOffset,
          keys,
          size,
          pack,
          futureCodes.byteOffset + 2 * shift,
          batch,
          block.byteOffset,
          table.byteOffset,
        );
        // Every past is counted once at each shift, if only against a missing future.
        const seen = Float64Array.from(shares, (_, cell) =>
          table.subarray(cell * batch * size, (cell * batch + 1) * size).reduce((sum, count) => sum + count),
        );
        const total = seen.reduce((sum, count) => sum + count, 0);
        shares.set(seen.map((count) => count / total));
      }

      const counts = table.subarray((shift - first) * size);
      let pairs = pack * Math.ceil(length / pack);
      for (let k = 0; k < size; k++)
        pairs -= counts[cells * batch * size + k] + (k < cells ? counts[k * batch * size + cells] : 0);
      return pairs
        ? exports.excessMass(counts.byteOffset, batch * size, cells, 1 / pairs, shares.byteOffset)
        : NaN;
    });
  });
}

/**
 * Half the L1 distance between the joint histogram of (past at t, future at t + shift) and the product of the
 * marginal with itself, at `count` shifts from `first` on. Both sum to 1, so this is the mass by which occupied
 * cells exceed the product. NaN where no pair exists.
 */
export function distancesBetween(
  past: Cells,
  future: Int32Array,
  runs: Span[],
  { first, count }: { first: number; count: number },
  progress: (fraction: number) => void = () => {},
): number[] {
  const last = Math.min(first + count, future.length);
  const tableFits = past.count < 2 ** 11 && past.count ** 2 <= Math.max(1024, 2 * future.length);
  const dense = tableFits && (runs.length - 1) * last <= 3 * future.length;
  const measureAll = (distance: Distance): number[] =>
    Array.from({ length: count }, (_, i) => {
      progress(i / count);
      return first + i < last ? distance(first + i) : NaN;
    });
  return dense
    ? denseDistances(past, future, runs, count, last, measureAll)
    : measureAll(sparseDistance(past, future, runs));
}
