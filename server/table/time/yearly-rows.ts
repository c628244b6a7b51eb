// Statistical offices put each year's total or mean among its months: as month 13, or under the year alone.
import type { Note } from '../../contract/reports/notes';
import { extentOf } from '../../statistics/numerics/survey';
import { YEARS } from '../cells/dates';
import { calendarNumber } from '../cells/months';
import { LineTally } from '../line-tally';
import type { Column } from '../table';
import { bareName, hintsAtPart, PART_NAMES } from './names';
import { mayHoldStamps } from './stamps';

const WHOLE_YEAR = 13;
/** One such row may be a slip. */
const FEWEST_YEARS = 2;
/** There is one such row to twelve months, or to a few less where the first or last year is not whole. */
const FEWEST_MONTHS_A_YEAR = 6;

const NAMES_MONTHS = /mm|mo/i;

const isYear = (value: number): boolean => value >= YEARS.min && value <= YEARS.max;

/** Gives the month that a value of the column stands for, if it may be a column of months. */
function monthReader(column: Column, besideYears: boolean): ((value: number) => number) | null {
  const { name, kind, values, levels } = column;
  if (besideYears && levels?.length === WHOLE_YEAR) {
    const months = levels.map((level) =>
      /^(?:annual|year)/i.test(level) ? WHOLE_YEAR : /^[QW]\d/i.test(level) ? 0 : calendarNumber(level),
    );
    return (code) => months[code];
  }
  if (kind !== 'number') return null;
  // Without years, the months may count those of a trial or a loan.
  if (besideYears && PART_NAMES.month.test(bareName(name)) && extentOf(values).max === WHOLE_YEAR)
    return (month) => month;
  if (!mayHoldStamps(column)) return null;
  // Within one year, 13 could as well be the last week so far.
  const { min, max } = extentOf(values);
  if (Math.floor(min / 100) === Math.floor(max / 100)) return null;
  // Under another name, 13 may be the last of a retailer's periods of four weeks.
  const lastMonth = NAMES_MONTHS.test(name) ? WHOLE_YEAR : WHOLE_YEAR - 1;
  return (value) => {
    if (isYear(value)) return WHOLE_YEAR;
    return isYear(Math.floor(value / 100)) && value % 100 <= lastMonth ? value % 100 : 0;
  };
}

function yearlyRowsIn(column: Column, besideYears: boolean): number[] {
  const { values } = column;
  const monthOf = monthReader(column, besideYears);
  const rows: number[] = [];
  for (let row = 0; monthOf && row < values.length; row++) {
    if (Number.isNaN(values[row])) continue;
    const month = monthOf(values[row]);
    if (!(Number.isInteger(month) && month >= 1 && month <= WHOLE_YEAR)) return [];
    if (month === WHOLE_YEAR) rows.push(row);
  }
  return rows.length * (1 + FEWEST_MONTHS_A_YEAR) <= values.length ? rows : [];
}

/** Finds such rows, and makes their month missing, so that the rest of the column can be read as the time. */
export function takeYearlyRows(columns: Column[], lines: Uint32Array): { rows: Set<number>; notes: Note[] } {
  const besideYears = columns.some(({ name }) => hintsAtPart(name, 'year'));
  for (const column of columns) {
    const rows = yearlyRowsIn(column, besideYears);
    if (rows.length < FEWEST_YEARS) continue;
    const tally = new LineTally();
    for (const row of rows) {
      column.values[row] = NaN;
      tally.add(lines[row]);
    }
    const notes = tally.notes(
      'row',
      (count, at) =>
        `In "${column.name}", ${count} stand for a whole year and no month (${at}): left out of analyses.`,
    );
    const choices = [{ label: 'Take all rows as they stand', options: { time: 'none' } }];
    return { rows: new Set(rows), notes: notes.map((note) => ({ ...note, choices })) };
  }
  return { rows: new Set(), notes: [] };
}
