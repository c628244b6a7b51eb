import { range } from 'd3-array';
import { DateTime, type DurationLikeObject } from 'luxon';
import { seriesOf } from '../../../server/table/series-of';
import type { Table } from '../../../server/table/table';

export const N = 120;
export const x = range(N).map((t) => ((t * t) % 101) / 8 + 0.01);
export const laidOut = (table: Table) => [...seriesOf(table, 'x').values];
export type Unit = keyof DurationLikeObject;
export const times = (unit: Unit, amount = 1, from = '2020-12-28') =>
  range(N).map((t) => DateTime.fromISO(from, { zone: 'utc', locale: 'en-US' }).plus({ [unit]: amount * t }));
export const written = (patterns: Record<string, string>, at: DateTime[]) =>
  Object.fromEntries(
    Object.entries(patterns).map(([name, pattern]) => [name, at.map((time) => time.toFormat(pattern))]),
  );
