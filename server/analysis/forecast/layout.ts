import { group } from 'd3-array';
import { MOST_ROWS } from '../../statistics/forecast/forecast';
import type { Run } from '../../statistics/series/series';
import { columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import { holeBetween } from '../../table/time/spacing';
import { timeAxisOf } from '../clock';
import { rowAtPosition } from '../row-table';
import { timesFollowing } from './future-times';

/** A table with the time at each of its positions. */
export interface Source {
  table: Table;
  axis: Float64Array | null;
}

/** One series on an unbroken grid of time, up to its last value and on through the steps to forecast. */
export interface Layout {
  name: string | null;
  /** The table's position at each point of the grid up to the last value, or −1 in a hole. */
  past: Int32Array;
  /** The position of each step in the table that holds the rows ahead, or −1. */
  ahead: Int32Array;
  /** Of the past and of the steps. NaN where it is not known. */
  times: Float64Array;
  /** Earlier rows lie beyond a break of unknown length. */
  cutShort: boolean;
}

export const sourceOf = (table: Table): Source => ({ table, axis: timeAxisOf(table) });

/** The values at these positions, and NaN at each −1. */
export function valuesAlong(values: Float64Array | null, positions: Int32Array): Float64Array {
  const taken = new Float64Array(positions.length).fill(NaN);
  for (let k = 0; values && k < positions.length; k++) if (positions[k] >= 0) taken[k] = values[positions[k]];
  return taken;
}

/** The runs of each series by its name, which is empty where nothing tells series apart. */
function runsByName({ timeline: { runs, seriesNames } }: Table): Map<string, Run[]> {
  const isSeveral = runs[0].group !== runs.at(-1)!.group;
  return group(runs, (run) => seriesNames[run.group] ?? (isSeveral ? String(run.group + 1) : ''));
}

/** The rows missing between two times. Infinity unless the time axis tells. */
function rowsBetween({ timeline: { spacing, times } }: Table, earlier: number, later: number): number {
  // A duration's spacing is in milliseconds, and its column is not.
  const isComparable = spacing && spacing.kind !== 'irregular' && (times || !spacing.step);
  return isComparable && later > earlier ? holeBetween(spacing, earlier, later) : Infinity;
}

/** Goes back from the last value, over each break whose length is known, until there are rows enough. */
function pastOf({ table, axis }: Source, runs: Run[], last: number): Pick<Layout, 'past' | 'cutShort'> {
  const backwards: number[] = [];
  let cutShort = false;
  for (const { start, end } of runs.filter((run) => run.start <= last).reverse()) {
    const later = backwards.at(-1);
    const hole = later === undefined ? 0 : axis ? rowsBetween(table, axis[end - 1], axis[later]) : Infinity;
    cutShort = hole === Infinity;
    if (backwards.length + hole >= MOST_ROWS) break;
    for (let k = 0; k < hole; k++) backwards.push(-1);
    for (let t = Math.min(last, end - 1); t >= start && backwards.length < MOST_ROWS; t--) backwards.push(t);
  }
  return { past: Int32Array.from(backwards).reverse(), cutShort };
}

/** Gives each row after the last value its step: by its time where it has one, and otherwise by its turn. */
function aheadOf(
  fitted: Table,
  { table, axis }: Source,
  rows: Run[],
  lastTime: number,
  steps: number,
): Int32Array {
  const ahead = new Int32Array(steps).fill(-1);
  let step = 0;
  let previous = lastTime;
  for (const { start, end } of rows) {
    for (let t = start; t < end && step < steps; t++) {
      const time = axis?.[t] ?? NaN;
      if (rowAtPosition(table, t) < 0 || time <= lastTime) continue;
      const hole = rowsBetween(fitted, previous, time);
      step += Number.isFinite(hole) ? hole : 0;
      if (step < steps) ahead[step] = t;
      step++;
      previous = time;
    }
  }
  return ahead;
}

/** The rows ahead keep their own times. The other steps go on from the times before them. */
function timesOf(own: Source, later: Source, past: Int32Array, ahead: Int32Array): Float64Array {
  const times = new Float64Array(past.length + ahead.length);
  times.set(valuesAlong(own.axis, past));
  times.set(valuesAlong(later.axis, ahead), past.length);
  for (let t = past.length; t < times.length; t++) {
    if (!Number.isNaN(times[t])) continue;
    const next = times.subarray(t).findIndex((time) => !Number.isNaN(time));
    const following = timesFollowing(
      own.table.timeline,
      times.subarray(0, t),
      next < 0 ? times.length - t : next,
    );
    if (!following) break;
    times.set(following, t);
  }
  return times;
}

/** `target` lies along the timeline of `own`. The rows ahead are those of `later`, which may be the same table. */
export function layoutsOf(own: Source, later: Source, target: Float64Array, steps: number): Layout[] {
  const series = runsByName(own.table);
  const laterSeries = later === own ? series : runsByName(later.table);
  // A time of day has no text of its own to be written in.
  const { timeColumn, times } = own.table.timeline;
  const isClock = !times && timeColumn !== null && columnNamed(own.table, timeColumn).kind === 'time';
  return Array.from(series, ([name, runs]) => {
    const { start } = runs[0];
    const last =
      start + target.subarray(start, runs.at(-1)!.end).findLastIndex((value) => !Number.isNaN(value));
    const { past, cutShort } = pastOf(own, runs, last);
    const rows =
      later === own
        ? runs.map((run) => ({ ...run, start: Math.max(run.start, last + 1) }))
        : (laterSeries.get(name) ?? laterSeries.get('') ?? []);
    const ahead = aheadOf(own.table, later, rows, own.axis?.[last] ?? NaN, steps);
    const grid = timesOf(own, later, past, ahead);
    return {
      name: series.size > 1 ? name : null,
      past,
      ahead,
      times: isClock ? grid.fill(NaN) : grid,
      cutShort,
    };
  });
}
