import { least } from 'd3-array';
import { DateTime } from 'luxon';
import type { ResolvedIntervalOptions } from '../../contract/options/interval';
import { formatTime, listed, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { extentOf } from '../../statistics/numerics/survey';
import { rowsSinceStart } from '../../statistics/series/positions';
import { groupSpans, type Series } from '../../statistics/series/series';
import { seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import type { Timing } from '../timing';

/** Two sets of rows whose means are compared: those marked 1 less those marked 0. */
export interface Comparison {
  kind: 'periods' | 'groups';
  sides: Float64Array;
  /** Of side 0 and side 1. */
  names: [string, string];
}

const numberFrom = (text: string): number => (text.trim() === '' ? NaN : Number(text));

function dateFrom(text: string): number {
  const written = text.trim().replace(' ', 'T');
  // ISO 8601 would read a bare "12" as a time of today.
  return /^\d{4}/.test(written) ? DateTime.fromISO(written, { zone: 'utc' }).toMillis() : NaN;
}

function periods(series: Series, { times, axis }: Timing, split: string): Comparison {
  const along = axis ?? rowsSinceStart(series);
  const { min: first, max: last } = extentOf(along);
  const halfway = split === 'half';
  const from = halfway
    ? least(along.filter((time) => time >= first / 2 + last / 2))!
    : times
      ? dateFrom(split)
      : numberFrom(split);
  const when = !halfway ? split : times ? formatTime(from) : String(from);
  if (!(from > first && from <= last)) {
    const wanted = times
      ? `a date after ${formatTime(first)} and up to ${formatTime(last)}, written like those`
      : axis
        ? `a time after ${first} and up to ${last}`
        : `a number of rows from 1 to ${last}`;
    throw new UserError(`The later period must start at ${wanted}, not "${split}".`, { options: ['split'] });
  }
  return {
    kind: 'periods',
    sides: along.map((time) => (Number.isNaN(time) ? NaN : Number(time >= from))),
    names: axis
      ? [`before ${when}`, `from ${when} on`]
      : [`in the first ${plural(from, 'row')}`, `after ${plural(from, 'row')}`],
  };
}

function twoOf(codes: Float64Array, names: string[], chosen: string[], what: string): Comparison {
  const given = chosen.flatMap((name) =>
    names.includes(name) ? name : name.split(',').map((part) => part.trim()),
  );
  const [first, second] = given.length ? given : names.toSorted();
  if (
    (given.length || names.length) !== 2 ||
    first === second ||
    !names.includes(first) ||
    !names.includes(second)
  )
    throw new UserError(`Name two ${what} to compare. There are ${listed(names, 10)}.`, {
      options: ['between'],
    });
  const sideOf = names.map((name) => (name === first ? 1 : name === second ? 0 : NaN));
  return { kind: 'groups', sides: codes.map((code) => sideOf[code] ?? NaN), names: [second, first] };
}

/** Null where the difference is between two columns of numbers. */
export function comparisonOf(
  table: Table,
  series: Series,
  timing: Timing,
  { split, with: other, between = [] }: ResolvedIntervalOptions,
): Comparison | null {
  if (split !== undefined && (other !== undefined || between.length))
    throw new UserError('A difference is between two periods, or between two columns or groups, not both.', {
      options: ['split', other === undefined ? 'between' : 'with'],
    });
  if (split !== undefined) return periods(series, timing, split);

  if (other !== undefined) {
    const { values, levels } = seriesOf(table, other);
    if (levels) return twoOf(values, levels, between, `categories of "${other}"`);
    if (between.length === 0) return null;
    const distinct = [...new Set(values.filter(Number.isFinite))].sort((a, b) => a - b);
    const codes = new Map(distinct.map((value, code) => [value, code]));
    return twoOf(
      values.map((value) => codes.get(value) ?? NaN),
      distinct.map(String),
      between,
      `values of "${other}"`,
    );
  }

  const { groupNames } = table.timeline;
  const spans = groupSpans(series);
  if (spans.length < 2)
    throw new UserError('A difference needs the start of the later period, or another column.', {
      options: ['split', 'with'],
    });
  if (spans.length !== groupNames.length)
    throw new UserError('To compare two series, every series must have rows among the chosen lines.');
  const codes = new Float64Array(series.values.length);
  for (const { start, end, group } of spans) codes.fill(group, start, end);
  return twoOf(codes, groupNames, between, 'series');
}
