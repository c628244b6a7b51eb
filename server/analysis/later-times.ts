import { formatTime } from '../contract/reports/wording';
import type { Table } from '../table/table';
import { timeAxisOf } from './clock';
import { timesFollowing } from './forecast/future-times';

/** The times of the `count` rows that would follow the one at `position`. Null without a time column that keeps a step. */
export function timesAfter(table: Table, position: number, count: number): number[] | null {
  const times = timeAxisOf(table);
  if (!times || Number.isNaN(times[position])) return null;
  return timesFollowing(table.timeline, times.subarray(0, position + 1), count);
}

/** A value of the time axis as exports and sentences give it: ISO 8601 for a date, and otherwise the number. */
export function timeText({ timeline }: Table, time: number): string {
  return timeline.times ? formatTime(time) : String(Number(time.toPrecision(12)));
}
