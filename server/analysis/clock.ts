import { type Clock, sequentialClock, sharedClock } from '../statistics/blocks/clock';
import { alongTimeline, columnNamed } from '../table/series-of';
import type { Table, Timeline } from '../table/table';

/** Milliseconds since 1970 at each position, NaN in holes. Null unless the rows have dates. */
export const datesAlong = (table: Table): Float64Array | null => table.timeline.times && timeAxisOf(table);

/** The time at each position: milliseconds where there are dates, and otherwise the time column's own numbers. */
export function timeAxisOf(table: Table): Float64Array | null {
  const { times, timeColumn } = table.timeline;
  const values = times ?? (timeColumn === null ? null : columnNamed(table, timeColumn).values);
  return values && alongTimeline(table, values);
}

/** Whether several series run side by side in time. Chains, and series without a time, follow one another. */
export function isPanel({ runs, chains, timeColumn }: Timeline): boolean {
  return runs[0].group !== runs.at(-1)!.group && !chains && timeColumn !== null;
}

const panelClocks = new WeakMap<Timeline, Clock>();

/** The tick of each position. Ranking a panel's times is slow enough to be done once for all columns. */
export function clockOf(table: Table): Clock {
  const { timeline } = table;
  if (!isPanel(timeline)) return sequentialClock(timeline.runs.at(-1)!.end);
  if (!panelClocks.has(timeline)) panelClocks.set(timeline, sharedClock(timeAxisOf(table)!, timeline.runs));
  return panelClocks.get(timeline)!;
}
