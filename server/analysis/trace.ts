import type { Trace } from '../contract/reports/mixing';
import type { Series } from '../statistics/series/series';
import { positionsToDraw } from './thin-for-drawing';
import type { Table } from '../table/table';

/** A series laid along the table's timeline, thinned for drawing. Several groups are drawn one after another. */
export function traceOf({ timeline }: Table, { values, runs, levels }: Series): Trace {
  const { rowAt } = timeline;
  const times = runs.at(-1)!.group > 0 ? null : timeline.times;
  // The runs may leave out the start, and what they cover is drawn in full detail.
  const from = runs[0].start;
  const spans = runs.map(({ start, end }) => ({ start: start - from, end: end - from }));
  const positions = positionsToDraw(values.subarray(from), spans).map((position) =>
    position < 0 ? position : position + from,
  );
  const xAt = (position: number): number =>
    times ? times[rowAt ? rowAt[position] : position] : position + 1;
  return {
    x: positions.map((position, i) => xAt(position < 0 ? positions[i - 1] : position)),
    y: positions.map((position) => (position < 0 ? null : values[position])),
    axis: times ? 'time' : 'row',
    levels: levels?.slice(0, 40),
  };
}
