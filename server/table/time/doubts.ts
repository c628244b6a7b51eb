// Times that were not taken at their word, and the notes that say so.
import type { Note } from '../../contract/reports/notes';
import { DAY, SOME_YEAR } from '../cells/dates';
import { LineTally } from '../line-tally';
import { type Column, mappedColumn } from '../table';
import { type Axis, axisFrom } from './axis';
import { IN_ORDER, shareInOrder, straysAmong, usualExtent } from './course';
import { namesDate, namesTime } from './names';

/** How many times the other rows' span a time must lie beyond them. A true outlier in time stands first or last. */
const WILD = { amidRows: 1, atAnEnd: 100 };

/** A few dates far from all others, such as 1970 or 9999, are faults: their rows stay where they are. */
export function withoutWildTimes(axis: Axis, lines: Uint32Array): { axis: Axis; notes: Note[] } {
  const { values, kind, directions } = axis;
  const unchanged = { axis, notes: [] };
  if (kind !== 'date' || shareInOrder(directions) < IN_ORDER) return unchanged;
  const { min, max } = usualExtent(values);
  const last = values.length - 1;
  const sorted = Math.min(directions.rises, directions.falls) === 0;
  const spansBeyond = (time: number): number => Math.max(min - time, time - max) / (max - min);
  const isWild = (time: number, row: number): boolean =>
    spansBeyond(time) > (sorted || row === 0 || row === last ? WILD.atAnEnd : WILD.amidRows);
  if (!(max > min) || (sorted && !isWild(values[0], 0) && !isWild(values[last], last))) return unchanged;
  const wild = new LineTally();
  for (let row = 0; row <= last; row++) if (isWild(values[row], row)) wild.add(lines[row]);
  if (wild.count === 0 || wild.count > straysAmong(values.length)) return unchanged;
  const tamed = mappedColumn(values, (time, row) => (isWild(time, row) ? NaN : time));
  return {
    axis: axisFrom({ columns: axis.columns, values: tamed }, kind),
    notes: wild.notes(
      'time',
      (count, at) =>
        `In "${axis.columns[0].name}", ${count} far from all others (${at}): ignored, with the rows left in place.`,
    ),
  };
}

/** A typical meteorological year may go back at each change of month. One fall is a year that is out of order. */
const FALLS = { fewest: 2, most: 11 };
const DAYS_IN_A_YEAR = 365;

/** One year whose months were taken from different years stays in its order. */
export function asTypicalYear(axis: Axis): { axis: Axis; notes: Note[] } | null {
  const { values, kind, directions, columns } = axis;
  if (kind !== 'date' || directions.falls < FALLS.fewest || directions.falls > FALLS.most) return null;
  // Hours that run from 1 to 24 end each month on the first instant of the next.
  const shift = values[0] % DAY ? 1 : 0;
  const inOneYear = mappedColumn(
    values,
    (time) => new Date(time - shift).setUTCFullYear(SOME_YEAR.common) + shift,
  );
  const typical = axisFrom({ columns, values: inOneYear }, kind);
  if (typical.directions.rises < values.length - 1 || values.length < DAYS_IN_A_YEAR) return null;
  const message = `The months of "${columns[0].name}" come from different years, as in a typical year. They were read as one year, shown as ${SOME_YEAR.common}.`;
  return { axis: typical, notes: [{ message }] };
}

export function offeredAxisNotes(offered: Column | undefined): Note[] {
  if (!offered) return [];
  const { name } = offered;
  return [
    {
      message: `The dates in "${name}" are in no order and unevenly spaced, so they were not taken for the time. The rows are in the file's order.`,
      choices: [{ label: `Order the rows by ${name}`, options: { time: name } }],
    },
  ];
}

/** A year beside other digits, or three numbers with one mark between them, or a time of day. */
const SHAPED_LIKE_TIME =
  /(?<!\d)(?:19|20)\d\d\D{1,4}\d|\d\D{1,12}(?:19|20)\d\d(?!\d)|^\d\d?([-/.])\d\d?\1\d\d|\d:\d\d/;

const LONGEST_TIME = 50;

/** The first column that looks like the time but was not understood, where no dates order the rows. */
export function unreadTimeNotes(columns: Column[], axis: Axis | undefined): Note[] {
  if (axis?.kind === 'date' && axis.directions.stays === 0) return [];
  const unread = columns.find((column) => {
    const { name, kind, texts: [example = ''] = [] } = column;
    if (axis?.columns.includes(column) || kind === 'time') return false;
    if (kind === 'number') return !axis && namesDate(name) && name.toLowerCase() !== 'dt';
    return (
      (namesTime(name) && /\d/.test(example)) ||
      (axis?.kind !== 'date' && example.length <= LONGEST_TIME && SHAPED_LIKE_TIME.test(example))
    );
  });
  if (!unread) return [];
  const example = unread.texts?.[0] ?? unread.values.find((value) => !Number.isNaN(value));
  return [
    {
      message: `"${unread.name}" looks like the time, but "${example}" is in no known format, so it does not order the rows. Give its time format, such as %d.%m.%Y %H:%M.`,
    },
  ];
}
