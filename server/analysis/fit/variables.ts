import { UserError } from '../../contract/user-error';
import { extentOf } from '../../statistics/numerics/survey';
import type { RegressionData } from '../../statistics/regression/inputs';
import { indicatorOf } from '../../statistics/series/categories';
import { alongTimeline, columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import { timeAxisOf } from '../clock';
import { DURATIONS } from '../timing';

/** How a date becomes a number: so many units since the first date that was fitted. */
export interface TimeScale {
  unit: string;
  milliseconds: number;
  origin: number;
}

/** A column, or whether it has one level. Without a column, the table's own axis: its times, or else its rows. */
export interface Variable {
  name: string;
  column: string | null;
  level?: string;
  time?: TimeScale;
}

const MOST_LEVELS = 50;

function datesOf(table: Table, column: string | null): Float64Array {
  const { times, timeColumn } = table.timeline;
  return times && (column ?? timeColumn) === timeColumn ? times : columnNamed(table, column!).values;
}

/** Years for monthly or yearly rows, and otherwise the largest of days, hours and seconds that the dates span twice. */
function timeScaleOf(table: Table, column: string | null): TimeScale {
  const { min: origin, max } = extentOf(datesOf(table, column));
  const step = table.timeline.step?.unit;
  const spanned = (['day', 'hour'] as const).find((unit) => max - origin >= 2 * DURATIONS[unit]) ?? 'second';
  const unit = step === 'month' || step === 'year' ? 'year' : spanned;
  return { unit, milliseconds: DURATIONS[unit], origin };
}

export function variablesFrom(table: Table, column: string): Variable[] {
  const { kind, levels } = columnNamed(table, column);
  if (kind === 'text')
    throw new UserError(`"${column}" holds free text, which cannot be an input.`, { options: ['inputs'] });
  if (kind === 'time') return [{ name: column, column, time: timeScaleOf(table, column) }];
  if (!levels) return [{ name: column, column }];
  if (levels.length > MOST_LEVELS)
    throw new UserError(`"${column}" has over ${MOST_LEVELS} categories, too many for an input.`, {
      options: ['inputs'],
    });
  // The commonest level is the one that the others are compared with.
  return levels.slice(1).map((level) => ({ name: `${column} = ${level}`, column, level }));
}

/** What a curve over time is drawn against. */
export function timeVariable(table: Table): Variable {
  const { timeColumn, times, step } = table.timeline;
  if (timeColumn === null) return { name: 'row', column: null };
  // A column of years is the whole time only where the rows are yearly.
  const whole = !times || step?.unit === 'year' || columnNamed(table, timeColumn).kind === 'time';
  return whole
    ? variablesFrom(table, timeColumn)[0]
    : { name: 'time', column: null, time: timeScaleOf(table, null) };
}

function rowNumbers({ timeline: { runs } }: Table): Float64Array {
  return new Float64Array(runs.at(-1)!.end).map((_, position) => position + 1);
}

export function valuesOf(table: Table, { column, level, time }: Variable): Float64Array {
  if (column !== null) {
    const { kind, values, levels } = columnNamed(table, column);
    if ((level !== undefined) !== (kind === 'category' || kind === 'text'))
      throw new UserError(
        `"${column}" does not hold the same kind of values as in the file that was fitted.`,
      );
    if (level !== undefined) return alongTimeline(table, indicatorOf(values, levels?.indexOf(level) ?? -1));
    if (!time) return alongTimeline(table, values);
  }
  if (!time) return rowNumbers(table);
  return alongTimeline(table, datesOf(table, column)).map((date) => (date - time.origin) / time.milliseconds);
}

/** The first time, and the time from one row to the next. */
export interface Pace {
  origin: number;
  perRow: number;
}

/** Null without a time column, and where rows skip weekends or nights or come irregularly. */
export function steadyPace(table: Table): Pace | null {
  const { spacing } = table.timeline;
  return spacing?.kind === 'regular'
    ? { origin: extentOf(timeAxisOf(table)!).min, perRow: spacing.length }
    : null;
}

export function elapsedRows(table: Table, { origin, perRow }: Pace): RegressionData['elapsed'] {
  return timeAxisOf(table)!.map((time) => Math.round((time - origin) / perRow));
}
