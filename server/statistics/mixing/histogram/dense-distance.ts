import { withPairWorkspace } from '../../numerics/pair-counts';
import type { Span } from '../../numerics/span';
import type { Cells } from './cells';

/** Is called with rising shifts. */
export type Distance = (shift: number) => number;

/** Counts held at a time, and the most shifts that they may cover. */
const BATCH = { counts: 2 ** 23, shifts: 100 };
const ROWS_A_PACKED_CODE = 8;

/** From whole tables of counts. Runs are laid out with `lastShift` missing cells after each, so that no pair needs a check. */
export function denseDistances(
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
        if (first > -Infinity) table.fill(0);
        first = shift;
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
