import { type Clock, inTimeOrder, sequentialClock, sharedClock } from '../statistics/blocks/clock';
import { completePositions } from '../statistics/regression/design';
import { countPresent, type Series } from '../statistics/series/series';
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

const clocks = new WeakMap<Timeline, Clock>();

/** The tick of each position, which all columns share. */
export function clockOf(table: Table): Clock {
  const { timeline } = table;
  const { runs } = timeline;
  if (!clocks.has(timeline))
    clocks.set(
      timeline,
      isPanel(timeline) ? sharedClock(timeAxisOf(table)!, runs) : sequentialClock(runs.at(-1)!.end),
    );
  return clocks.get(timeline)!;
}

/** The ticks at which the series has a value, in order of time. */
export function clockOfValues(table: Table, series: Series): Clock {
  const { values, runs } = series;
  const clock = clockOf(table);
  if (!isPanel(table.timeline) && countPresent(series) === values.length) return clock;
  return inTimeOrder(clock, completePositions([{ values, lag: 0 }], runs)).clock;
}
