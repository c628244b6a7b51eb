import { sum } from 'd3-array';
import type { Run } from '../../statistics/series/series';
import { LineTally } from '../line-tally';
import { sharedArray } from '../table';
import { holeBetween, type Spacing } from './spacing';

/** A longer hole ends the run instead of being filled, so that memory follows the rows and not the calendar. */
const LONGEST_FILLED_HOLE = 500;
/** For the same reason, holes add at most this many positions for each row. */
const FILLS_PER_ROW = 3;

export interface Placing {
  rowAt: Int32Array | null;
  runs: Run[];
  holes: LineTally;
  repeats: LineTally;
}

export interface Timing {
  times: Float64Array;
  spacing: Spacing;
  /** A step back in time starts a new run. */
  resumed: boolean;
  /** Holes may take this many positions in all, however long each is. */
  room?: number;
}

export const inFileOrder = (rows: number): Placing => ({
  rowAt: null,
  runs: [{ start: 0, end: rows, group: 0 }],
  holes: new LineTally(),
  repeats: new LineTally(),
});

/** The first row from `from` on that does not follow the row before by a step of at most this length. */
function endOfUsualSteps(times: Float64Array, rows: Int32Array, from: number, longest: number): number {
  for (let k = from; k < rows.length; k++) {
    const step = times[rows[k]] - times[rows[k - 1]];
    if (!(step > 0 && step <= longest)) return k;
  }
  return rows.length;
}

/** Gives each row its position: group after group, with room for the holes in time. */
export function placeRows(groups: Int32Array[], lines: Uint32Array, timing: Timing | null): Placing {
  const runs: Run[] = [];
  const holes = new LineTally();
  const repeats = new LineTally();
  const fills = new Int32Array(lines.length);
  const longestFill = timing?.room ?? LONGEST_FILLED_HOLE;
  let room = timing?.room ?? FILLS_PER_ROW * lines.length + LONGEST_FILLED_HOLE;
  let length = 0;
  // Most steps are one that was just seen to leave no hole.
  const stepSuffices = timing?.spacing.kind === 'regular' || timing?.spacing.kind === 'irregular';
  let closedStep = 0;

  for (const [group, rows] of groups.entries()) {
    let start = length;
    let previous = NaN;
    // A row without a time stands in for one of the steps that the next hole lacks.
    let timeless = 0;
    for (let k = 0; timing && k < rows.length; k++) {
      if (timeless === 0 && k > 0) {
        k = endOfUsualSteps(timing.times, rows, k, closedStep);
        previous = timing.times[rows[k - 1]];
        if (k === rows.length) break;
      }
      const time = timing.times[rows[k]];
      const step = time - previous;
      const absent = step > 0 ? holeBetween(timing.spacing, previous, time) : 0;
      const hole = absent - timeless;
      if (step === 0) repeats.add(lines[rows[k]]);
      if (step > closedStep && absent === 0 && stepSuffices) closedStep = step;
      if (hole > 0) holes.add(lines[rows[k]]);
      if (hole > Math.min(room, longestFill) || (step < 0 && timing.resumed)) {
        runs.push({ start, end: length + k, group });
        start = length + k;
      } else if (hole > 0) {
        fills[rows[k]] = hole;
        length += hole;
        room -= hole;
      }
      timeless = time === time ? 0 : timeless + 1;
      if (time === time) previous = time;
    }
    length += rows.length;
    runs.push({ start, end: length, group });
  }
  return { rowAt: rowsAtPositions(groups, fills, length, lines.length), runs, holes, repeats };
}

function keepFileOrder(groups: Int32Array[]): boolean {
  let position = 0;
  for (const rows of groups) {
    for (let k = 0; k < rows.length; k++) if (rows[k] !== position + k) return false;
    position += rows.length;
  }
  return true;
}

/** `fills` gives the empty positions before a row. Null if the positions are simply the file's rows. */
function rowsAtPositions(
  groups: Int32Array[],
  fills: Int32Array,
  positions: number,
  fileRows: number,
): Int32Array | null {
  if (positions === fileRows && sum(groups, ({ length }) => length) === fileRows && keepFileOrder(groups))
    return null;
  const rowAt = sharedArray(Int32Array, positions).fill(-1);
  let position = 0;
  for (const rows of groups) {
    for (let k = 0; k < rows.length; k++) {
      position += fills[rows[k]];
      rowAt[position] = rows[k];
      position++;
    }
  }
  return rowAt;
}
