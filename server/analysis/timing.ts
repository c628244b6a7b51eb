import type { TimeStep } from '../contract/reports/inspect';
import { DAY } from '../table/cells/dates';
import { alongTimeline, columnNamed } from '../table/series-of';
import type { Table } from '../table/table';

/** When each position is. */
export interface Timing {
  /** In milliseconds since 1970, where the rows have dates. */
  times: Float64Array | null;
  /** The dates, or else the numbers of the time column. NaN in holes. */
  axis: Float64Array | null;
  /** How much of that axis one row stands for. */
  axisPerRow: number;
  /** In milliseconds. Null where the file does not say. */
  rowDuration: number | null;
  /** Equal where groups share a time. Set for several groups with a time axis. */
  dates?: Int32Array;
}

const YEAR = 365.25 * DAY;
/** In milliseconds. */
export const DURATIONS: Record<TimeStep['unit'], number> = {
  millisecond: 1,
  second: 1000,
  minute: 60_000,
  hour: 3_600_000,
  day: DAY,
  'business day': YEAR / 261,
  week: 7 * DAY,
  month: YEAR / 12,
  year: YEAR,
};

function axisPerRow(axis: Float64Array, { timeline }: Table): number {
  let elapsed = 0;
  let rows = 0;
  for (const { start, end } of timeline.runs) {
    const run = axis.subarray(start, end);
    const first = run.findIndex(Number.isFinite);
    const last = run.findLastIndex(Number.isFinite);
    if (last <= first) continue;
    elapsed += run[last] - run[first];
    rows += last - first;
  }
  return elapsed / rows;
}

function rankedTimes(axis: Float64Array): Int32Array {
  const distinct = Float64Array.from(new Set(axis)).sort();
  const ranks = new Map(Array.from(distinct, (time, rank) => [time, rank]));
  return Int32Array.from(axis, (time) => ranks.get(time)!);
}

function findTiming(table: Table): Timing {
  const { times: dated, timeColumn, step, runs } = table.timeline;
  const inFileOrder = dated ?? (timeColumn === null ? null : columnNamed(table, timeColumn).values);
  const axis = inFileOrder && alongTimeline(table, inFileOrder);
  const perRow = axis ? axisPerRow(axis, table) : NaN;
  if (!axis || !(perRow > 0)) return { times: null, axis: null, axisPerRow: 1, rowDuration: null };
  const stated = step && step.amount * DURATIONS[step.unit];
  return {
    times: dated && axis,
    axis,
    axisPerRow: perRow,
    rowDuration: dated ? perRow : stated,
    dates: runs.at(-1)!.group > 0 ? rankedTimes(axis) : undefined,
  };
}

const timings = new WeakMap<Table['timeline'], Timing>();

export function timingOf(table: Table): Timing {
  if (!timings.has(table.timeline)) timings.set(table.timeline, findTiming(table));
  return timings.get(table.timeline)!;
}

/** Time in rows, where positions do not keep it: after a long hole, or with uneven spacing. */
export function clockOf({ timeline }: Table, { axis, axisPerRow }: Timing): Float64Array | undefined {
  const { runs, step, times } = timeline;
  const broken = runs.some((run, k) => run.group === runs[k - 1]?.group);
  return axis && (broken || (times && !step)) ? axis.map((time) => time / axisPerRow) : undefined;
}
