import type { TimeStep } from '../contract/reports/inspect';
import { DAY } from '../table/cells/dates';
import type { Table } from '../table/table';
import { clockOf, isPanel, timeAxisOf } from './clock';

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
  /** Equal where groups share a time. Set for a panel. */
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

function findTiming(table: Table): Timing {
  const { times: dated, step } = table.timeline;
  const axis = timeAxisOf(table);
  const perRow = axis ? axisPerRow(axis, table) : NaN;
  if (!axis || !(perRow > 0)) return { times: null, axis: null, axisPerRow: 1, rowDuration: null };
  const stated = step && step.amount * DURATIONS[step.unit];
  return {
    times: dated && axis,
    axis,
    axisPerRow: perRow,
    rowDuration: dated ? perRow : stated,
    dates: isPanel(table.timeline) ? clockOf(table).ticks : undefined,
  };
}

const timings = new WeakMap<Table['timeline'], Timing>();

export function timingOf(table: Table): Timing {
  if (!timings.has(table.timeline)) timings.set(table.timeline, findTiming(table));
  return timings.get(table.timeline)!;
}

/** Time in rows, where positions do not keep it: after a long hole, or with uneven spacing. */
export function rowTimesOf({ timeline }: Table, { axis, axisPerRow }: Timing): Float64Array | undefined {
  const { runs, step, times, spacing } = timeline;
  const broken = runs.some((run, k) => run.group === runs[k - 1]?.group);
  return axis && (broken || spacing?.kind === 'irregular' || (times && !step))
    ? axis.map((time) => time / axisPerRow)
    : undefined;
}
