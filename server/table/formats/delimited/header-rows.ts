// Which of the first rows are titles, names and units.
import { max } from 'd3-array';
import { marksMissing } from '../../cells/missing';
import { COUNT_NAME, namesTime } from '../../time/names';
import { fitOf, type Head, type HeadRecord, type Shape, shapeOf } from './head';
import { UNIT, withUnitsJoined } from './names';
import { hasNumericNames, holdsCodes } from './numeric-header';
import { type Delimiter } from './tokenise';

export interface ShapedHead extends Head {
  shapes: Shape[];
  delimiter: Delimiter;
}

/** The records from `first` up to `start` name the columns, the main one first; the data begins at `start`. */
export interface Split {
  first: number;
  start: number;
}

const filled = ({ cells }: HeadRecord): number => cells.filter(Boolean).length;

/** Extra cells may be trailing delimiters, but extra words are prose. */
const isWideEnough = ({ cells }: HeadRecord, { width, delimiter }: ShapedHead): boolean =>
  delimiter === 'spaces' && width > 1 ? cells.length === width : cells.length >= width;

/** A row of words where the table has values. "0,OFF,OFF" is not: it starts as data does. */
function isNaming({ cells }: HeadRecord, { width, shapes, delimiter }: ShapedHead): boolean {
  const wide = cells.length >= Math.max(Math.min(2, width), width - 1);
  if (!wide || (delimiter === 'spaces' && withUnitsJoined(cells, delimiter).length > width)) return false;
  // Most rows are data, and their first cell shows it.
  if (shapes[0] !== 'word' && shapeOf(cells[0]) === shapes[0]) return false;
  const { fits, misfits, leads } = fitOf(cells, shapes);
  return misfits > 0 && (fits === 0 || (misfits > fits && !leads && width > 2));
}

/** "Serial,12345": a word stands where the table's rows start with a value. */
const isSetting = ({ cells: [first] }: HeadRecord, { shapes }: ShapedHead): boolean =>
  shapes[0] !== 'word' && shapeOf(first) === 'word' && !marksMissing(first) && /^\p{L}/u.test(first);

/** Rows of names with nothing between them, and how many rows of data follow before the next such block. */
interface Section extends Split {
  rows: number;
}

/** Metadata is one row of values under its names. More rows are a table, in which a row of words is only a fault. */
const MOST_METADATA_ROWS = 1;
/** The first table is read unless a later one is this many times as long. */
const OUTWEIGHED = 4;

function sectionsOf(head: ShapedHead): Section[] {
  const { records, width, shapes } = head;
  const sections: Section[] = [{ first: 0, start: 0, rows: 0 }];
  for (const [i, record] of records.entries()) {
    const current = sections.at(-1)!;
    if (!isNaming(record, head)) {
      if (isWideEnough(record, head) && !isSetting(record, head)) current.rows++;
      continue;
    }
    const previous = records[i - 1];
    const adjacent = record.line === previous?.line + 1;
    // In a block of names, a row with values in it belongs to the names above it.
    const afterMetadata = i - current.first > 1 && fitOf(previous.cells, shapes).fits > 0;
    if (adjacent && current.start === i && current.first < i && !afterMetadata) {
      current.start++;
      continue;
    }
    const distinct =
      width > 1 && new Set(record.cells.filter(Boolean)).size >= Math.max(2, filled(record) - 1);
    const repeated = record.cells.join() === records[current.first].cells.join();
    const setOff = !adjacent || previous.cells.length !== width || 2 * filled(previous) <= width;
    if (current.rows === 0 || (distinct && !repeated && (setOff || current.rows <= MOST_METADATA_ROWS)))
      sections.push({ first: i, start: i + 1, rows: 0 });
  }
  return sections;
}

/** Leaves the titles out of a block of names. */
function mainRowOf(block: HeadRecord[], { width }: ShapedHead): number {
  // Metadata in pairs is as wide as a time and a value, but does not name the time.
  const namesTheTime = (record: HeadRecord): boolean =>
    filled(record) === 2 &&
    (namesTime(record.cells[0]) || COUNT_NAME.test(record.cells[0])) &&
    shapeOf(record.cells[1]) === 'word';
  if (width === 2 && block.some(namesTheTime)) return block.findIndex(namesTheTime);
  const most = Math.min(width, max(block, filled)!);
  const holdsValues = ({ cells }: HeadRecord): boolean => cells.some((cell) => shapeOf(cell) !== 'word');
  // Units under numeric names repeat, so a row of different words under settings is the names.
  const last = block.at(-1);
  const endsInNames =
    last && !holdsValues(last) && new Set(last.cells.filter(Boolean)).size === width && width > 2;
  const isTitle = (record: HeadRecord): boolean =>
    (endsInNames && holdsValues(record)) ||
    2 * filled(record) <= most ||
    record.cells[0] === 'TOA5' ||
    (record.cells.length > width + 1 && block.some(({ cells }) => cells.length === width)) ||
    record.cells.some((cell) => /: /.test(cell)) ||
    UNIT.test(record.cells[0]);
  const main =
    width === 1
      ? block.findLastIndex((record) => !isTitle(record) && !/^[A-Z]+$/.test(record.cells[0]))
      : block.findIndex((record) => !isTitle(record));
  return Math.max(0, main);
}

/** Under the names, a row of words is units, unless its words come again as a sensor's states do. */
function endOfUnits({ first, start }: Split, { records, shapes }: ShapedHead): number {
  const column = shapes.findLastIndex((shape) => shape !== 'word');
  const names = records[first].cells.join();
  const recurs = (row: number): boolean => {
    const word = records[row].cells[column] ?? '';
    const isState = (record: HeadRecord, i: number): boolean =>
      i > row && record.cells[column] === word && records[i - (row - first)].cells.join() !== names;
    return !marksMissing(word) && records.some(isState);
  };
  let end = first + 1;
  while (end < start && !recurs(end)) end++;
  return end;
}

/** Where no row of words stands above the data, its first row may still be names, or codes. */
function splitWithoutWords(from: number, head: ShapedHead): Split {
  const { records, shapes } = head;
  const isRow = (record: HeadRecord, i: number): boolean =>
    i >= from &&
    isWideEnough(record, head) &&
    !(head.width === 2 && isSetting(record, head)) &&
    (fitOf(record.cells, shapes).fits > 0 || (filled(record) > 0 && record.cells.every(marksMissing)));
  const first = Math.max(0, records.findIndex(isRow));
  const { cells } = records[first];
  if (hasNumericNames(cells, head, shapes)) return { first, start: first + 1 };
  const start = holdsCodes(cells, head) ? first + 1 : first;
  return { first: start, start };
}

export function splitAboveValues(head: ShapedHead): Split {
  const { records, shapes } = head;
  const sections = sectionsOf(head);
  const longest = max(sections, ({ rows }) => rows)!;
  const section = sections.find(({ rows }) => rows > 0 && OUTWEIGHED * rows >= longest) ?? sections.at(-1)!;
  const block = records.slice(section.first, section.start);
  const valued = shapes.filter((shape) => shape !== 'word').length;
  if (!block.some((record) => 2 * filled(record) >= valued)) return splitWithoutWords(section.start, head);
  const first = section.first + mainRowOf(block, head);
  return { first, start: endOfUnits({ first, start: section.start }, head) };
}

/** In a table of labels only, the first row is the header unless one of its words comes again. */
export function splitAboveLabels({ records, width }: Head): Split {
  const first = Math.max(
    0,
    records.findIndex(({ cells }) => cells.length === width),
  );
  const recurs = records
    .slice(first + 1)
    .some(({ cells }) => cells.some((cell, i) => cell && cell === records[first].cells[i]));
  return { first, start: recurs ? first : first + 1 };
}
