import { median, range } from 'd3-array';
import { firstPositions } from '../numerics/span';
import type { Run } from '../series/series';

/** One time axis for all series, in whole ticks from 0. Rows that share a time share a tick. */
export interface Clock {
  ticks: Int32Array;
  /** One more than the last tick. */
  length: number;
  /** 1, unless the series are recorded at different moments, so that several ticks pass between two rows of one. */
  ticksPerRow: number;
}

/** For one series, or for chains that are laid end to end. */
export function sequentialClock(length: number): Clock {
  return { ticks: firstPositions(length), length, ticksPerRow: 1 };
}

const STEPS_SAMPLED = 2000;

/** For a panel: a tick is the rank of a time among all that occur. A position without one keeps its neighbour's. */
export function sharedClock(times: Float64Array, runs: Run[]): Clock {
  const distinct = Float64Array.from(new Set(times))
    .filter((time) => !Number.isNaN(time))
    .sort();
  const rankOf = new Map(Array.from(distinct, (time, rank) => [time, rank]));
  const ticks = new Int32Array(times.length);
  for (const { start, end } of runs) {
    let tick = rankOf.get(times.subarray(start, end).find((time) => !Number.isNaN(time))!) ?? 0;
    for (let position = start; position < end; position++) {
      tick = rankOf.get(times[position]) ?? tick;
      ticks[position] = tick;
    }
  }
  const steps = range(1, ticks.length, Math.ceil(ticks.length / STEPS_SAMPLED))
    .map((position) => ticks[position] - ticks[position - 1])
    .filter((step) => step > 0);
  return { ticks, length: Math.max(1, distinct.length), ticksPerRow: Math.ceil(median(steps) ?? 1) };
}

function rises(ticks: Int32Array): boolean {
  for (let k = 1; k < ticks.length; k++) if (ticks[k] < ticks[k - 1]) return false;
  return true;
}

/** The rising positions in order of time, and their ticks. Those of one tick keep their order. */
export function inTimeOrder(clock: Clock, positions: Int32Array): { positions: Int32Array; clock: Clock } {
  // A sequential clock with no row left out is in order as it is.
  if (positions.length === clock.ticks.length && rises(clock.ticks)) return { positions, clock };
  const next = new Int32Array(clock.length + 1);
  for (let k = 0; k < positions.length; k++) next[clock.ticks[positions[k]] + 1]++;
  for (let tick = 0; tick < clock.length; tick++) next[tick + 1] += next[tick];
  const ordered = new Int32Array(positions.length);
  const ticks = new Int32Array(positions.length);
  for (let k = 0; k < positions.length; k++) {
    const tick = clock.ticks[positions[k]];
    ordered[next[tick]] = positions[k];
    ticks[next[tick]] = tick;
    next[tick]++;
  }
  return { positions: ordered, clock: { ...clock, ticks } };
}
