// Which of a document's tables is the likeliest to be wanted.
import { sort } from 'd3-array';
import { datePatternsFor } from '../../cells/date-patterns';
import { looksLikeValue } from '../../cells/format';
import { type Cell } from '../../source';
import { namesDate } from '../../time/names';
import { type OpenShape, type Shape } from './shapes';

const SHAPES_COMPARED = 12;
/** A list this short is not worth offering. */
export const MOST_ROWS_OF_METADATA = 2;

export const firstRows = (shape: OpenShape, count: number): Cell[][] =>
  Array.from({ length: count }, (_, row) => shape.cellsAt(row));

const ROWS_JUDGED = 10;
/** Length counts for more than width: sixteen times the values in a row are worth twice the rows. */
const WIDTH_POWER = 0.25;
/** A table without values is still ranked by its length. */
const NO_VALUES = 1e-6;
/** A list of stations or symbols matters less than the dated rows inside each, however few those are. */
const CONTAINER_WEIGHT = 1e-3;
/** Beside dated rows, a list without dates is likelier to be their metadata. */
const UNDATED_WEIGHT = 0.25;
/** Unix time from 2001 to 2033, in seconds or milliseconds. */
const UNIX_TIME = /^1\d{9}(?:\d{3}|\.\d+)?$/;

function judged(shape: Shape): { shape: Shape; values: number; dated: boolean } {
  const open = shape.open();
  const rows = firstRows(open, Math.min(shape.rows, ROWS_JUDGED));
  const isValue = (cell: Cell): boolean => typeof cell === 'number' || looksLikeValue(cell ?? '');
  // A date within a list within the row belongs to that list.
  const isOwnDate = (cell: Cell, column: number): boolean =>
    !/\.\d+(?:\.|$)/.test(open.names[column]) &&
    (typeof cell === 'string'
      ? datePatternsFor(cell).length > 0
      : namesDate(open.names[column]) || (column === 0 && UNIX_TIME.test(String(cell))));
  return { shape, values: rows.flat().filter(isValue).length / rows.length, dated: rows[0].some(isOwnDate) };
}

const isWithin = (inner: Shape, outer: Shape): boolean =>
  inner.path.length > outer.path.length && outer.path.every((key, i) => key === inner.path[i]);

/** Longer tables come first, but one without numbers, or one that only holds others, is the last resort. */
export function ranked(shapes: Shape[]): Shape[] {
  const longest = sort(shapes, ({ rows }) => -rows)
    .slice(0, SHAPES_COMPARED)
    .map(judged);
  const series = longest.filter(
    ({ shape, values, dated }) => dated && values > 1 && shape.rows > MOST_ROWS_OF_METADATA,
  );
  const score = ({ shape, values, dated }: (typeof longest)[number]): number => {
    const size = shape.rows * (NO_VALUES + values) ** WIDTH_POWER;
    if (dated || series.length === 0) return size;
    return size * (series.some((inner) => isWithin(inner.shape, shape)) ? CONTAINER_WEIGHT : UNDATED_WEIGHT);
  };
  return sort(longest, (each) => -score(each)).map(({ shape }) => shape);
}
