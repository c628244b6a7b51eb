// A first row that looks like data, but is not.
import { extent, pairs } from 'd3-array';
import { bodyCells, fitOf, type Head, type Shape } from './head';

const isWhole = (cell: string): boolean => /^-?\d+$/.test(cell);
/** Fewer rows than this do not show what a column's values are like. */
const FEWEST_ROWS = 10;
/** Two numbers rise by chance half the time. */
const FEWEST_NUMERIC_NAMES = 3;
/** pandas' 0, 1, 2 could be a first row of whole numbers, but not if it goes on for this long. */
const LONG_COUNT = 6;

const rises = (numbers: number[]): boolean => pairs(numbers).every(([earlier, later]) => later > earlier);

/** The body without this row, which in a short file is part of it. */
const without = (cells: string[], head: Head): Head => ({
  ...head,
  body: head.body.filter((record) => record.cells !== cells),
});

/** Further from the column's values than they are from each other. */
function liesApart(cell: string, others: string[]): boolean {
  const [low = NaN, high = NaN] = extent(others, Number);
  return others.length >= FEWEST_ROWS && Math.max(low - +cell, +cell - high) > high - low;
}

/** pandas names unnamed columns 0, 1, 2, after an empty cell for the index. */
function countsColumns(cells: string[], { body }: Head): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells;
  const lastIsWhole = body.every((record) => /^-?\d*$/.test(record.cells.at(-1)!));
  return (
    names.every((name, i) => name === String(i)) &&
    (cells[0] === '' || !lastIsWhole || names.length >= LONG_COUNT)
  );
}

/** Years, depths or wavelengths as names: they rise along the row, and something else sets the row apart. */
export function hasNumericNames(cells: string[], whole: Head, shapes: Shape[]): boolean {
  if (countsColumns(cells, whole)) return true;
  const head = without(cells, whole);
  const { fits, misfits, leads } = fitOf(cells, shapes);
  if (misfits > 0 && misfits >= fits && !leads) return true;
  const numeric = shapes.flatMap((shape, column) =>
    shape === 'number' && cells[column] && Number.isFinite(+cells[column]) ? [column] : [],
  );
  if (numeric.length === 0 || !rises(numeric.map((column) => +cells[column]))) return false;
  if (misfits > 0) return !leads && numeric.every((column) => isWhole(cells[column]) || fits > 1);
  const unlikeColumn = (column: number): boolean => {
    const others = bodyCells(head, column);
    const fractional = others.length >= FEWEST_ROWS && !others.some(isWhole);
    return liesApart(cells[column], others) || (fractional && isWhole(cells[column]));
  };
  const labelled = shapes.includes('word') || cells[0] === '';
  return numeric.length >= FEWEST_NUMERIC_NAMES - Number(labelled) && numeric.every(unlikeColumn);
}

/** A line of station codes or counts: whole numbers far from most columns' values, and from a steady column's. */
export function holdsCodes(cells: string[], head: Head): boolean {
  if (cells.length < 2 || !cells.every(isWhole)) return false;
  const later = head.records.filter(
    (record) => record.cells !== cells && record.cells.length === cells.length,
  );
  const apart = cells
    .map((cell, column) => ({ cell, others: later.map((record) => record.cells[column]) }))
    .filter(({ cell, others }) => liesApart(cell, others));
  const steady = ({ others }: (typeof apart)[number]): boolean =>
    pairs(others.slice(0, FEWEST_ROWS)).every(([earlier, after]) => +after >= +earlier && isWhole(after));
  return 2 * apart.length >= cells.length && apart.some(steady);
}
