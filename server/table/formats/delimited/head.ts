// The first lines of a delimited file, from which its dialect and its header are told.
import { greatest, mode } from 'd3-array';
import { isNumber, looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { type Dialect, tokenise } from './tokenise';

/** A line that is not blank. */
export interface HeadRecord {
  cells: string[];
  line: number;
}

export interface Head {
  records: HeadRecord[];
  comments: { text: string; line: number }[];
  /** Records from all over the table, but not from its start, where titles and names are. */
  body: HeadRecord[];
  /** The usual number of cells. */
  width: number;
}

/** Excel's way of naming the delimiter. */
export const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
/** Titles and names are taken to fill at most this share of the head. */
const PREAMBLE_SHARE = 0.25;
const BODY_RECORDS = 60;
/** This many rows of numbers in a row are a table, even amid prose. */
const ROWS_AMID_PROSE = 5;
/** So are rows of numbers with messages between them, if they are this share of the lines. */
const SCATTERED_SHARE = 0.25;

/** A quick test, for lines in bulk. */
export const startsLikeNumber = (cell: string): boolean => /^\s*[-+$]?\.?\d/.test(cell);

function spread(records: HeadRecord[]): HeadRecord[] {
  const stride = Math.ceil(records.length / BODY_RECORDS);
  return records.filter((_, i) => i % stride === 0);
}

const usualWidth = (records: HeadRecord[]): number =>
  records.length ? mode(records.map(({ cells }) => cells.length).sort((a, b) => b - a)) : 0;

const isNumeric = ({ cells }: HeadRecord): boolean =>
  cells.length > 1 && cells.every((cell) => cell && Number.isFinite(+cell));

/** The longest stretch of records that are equally wide and hold only numbers. */
function longestNumericRun(records: HeadRecord[]): HeadRecord[] {
  const runs: HeadRecord[][] = [[]];
  for (const record of records) {
    const numeric = isNumeric(record);
    if (!numeric || record.cells.length !== runs.at(-1)![0]?.cells.length) runs.push([]);
    if (numeric) runs.at(-1)!.push(record);
  }
  return greatest(runs, ({ length }) => length)!;
}

function bodyOf(records: HeadRecord[]): HeadRecord[] {
  const preamble = records.length > 2 ? Math.ceil(PREAMBLE_SHARE * records.length) : records.length - 1;
  const later = spread(records.slice(preamble));
  const width = usualWidth(later);
  const tabular = later.filter(({ cells }) => cells.length === width && cells.some(startsLikeNumber));
  if (2 * tabular.length > later.length) return later;
  const run = longestNumericRun(records);
  if (run.length >= ROWS_AMID_PROSE) return spread(run);
  const scattered = records.filter(isNumeric);
  const enough = Math.max(ROWS_AMID_PROSE, SCATTERED_SHARE * records.length);
  return scattered.length >= enough ? spread(scattered) : later;
}

export function tokeniseHead(text: string, dialect: Dialect, firstLine = 1): Head {
  const records: Head['records'] = [];
  const comments: Head['comments'] = [];
  const untidy = /[^\S\n]|"/.test(text);
  tokenise(() => [text], dialect, firstLine, {
    record(cells, line) {
      if ((cells.length > 1 || cells[0].trim()) && !(line === firstLine && SEPARATOR_LINE.test(text)))
        records.push({ cells: untidy ? cells.map(tidy) : cells, line });
    },
    comment: (text, line) => comments.push({ text, line }),
  });
  const body = bodyOf(records);
  return { records, comments, body, width: usualWidth(body) };
}

/** What a cell, or most cells of a column, look like. */
export type Shape = 'number' | 'time' | 'word';

export function shapeOf(cell: string): Shape {
  if (/^-?\d+(?:\.\d+)?$/.test(cell)) return 'number';
  if (!/\d/.test(cell)) return 'word';
  if (isNumber(cell)) return 'number';
  return looksLikeValue(cell) ? 'time' : 'word';
}

const COLUMNS_JUDGED = 200;

/** The cells of one column of the body that are not missing. */
export function bodyCells({ body, width }: Head, column: number): string[] {
  return body.flatMap(({ cells }) =>
    cells.length >= width && !marksMissing(cells[column]) ? cells[column] : [],
  );
}

export function columnShapes(head: Head): Shape[] {
  return Array.from({ length: Math.min(head.width, COLUMNS_JUDGED) }, (_, column) => {
    const shapes = bodyCells(head, column).map(shapeOf);
    const values = shapes.filter((shape) => shape !== 'word');
    if (values.length === 0 || 2 * values.length < shapes.length) return 'word';
    return 2 * values.filter((shape) => shape === 'time').length > values.length ? 'time' : 'number';
  });
}

export interface Fit {
  /** Among the columns of numbers and times, the cells that look like their column, and those that do not. */
  fits: number;
  misfits: number;
  /** The first such cell fits. */
  leads: boolean;
}

export function fitOf(cells: string[], shapes: Shape[]): Fit {
  const judged = shapes.flatMap((shape, column) => {
    const cell = tidy(cells[column] ?? '');
    return shape === 'word' || marksMissing(cell) ? [] : [shapeOf(cell) === shape];
  });
  const fits = judged.filter(Boolean).length;
  return { fits, misfits: judged.length - fits, leads: judged[0] ?? false };
}
