import type { Trace } from '../contract/reports/mixing';
import { CLASSES } from '../statistics/mixing/classes';
import type { Series } from '../statistics/series/series';
import type { Table } from '../table/table';
import { thinnedForDrawing } from './thin-for-drawing';

/** A series laid along the table's timeline, thinned for drawing. Several groups are drawn one after another. */
export function traceOf({ timeline }: Table, { values, runs, levels }: Series): Trace {
  const { rowAt } = timeline;
  const times = runs.at(-1)!.group > 0 ? null : timeline.times;
  const { positions, y } = thinnedForDrawing(values, runs);
  const xAt = (position: number): number =>
    times ? times[rowAt ? rowAt[position] : position] : position + 1;
  return {
    x: positions.map(xAt),
    y,
    axis: times ? 'time' : 'row',
    levels: levels?.slice(0, CLASSES),
  };
}
