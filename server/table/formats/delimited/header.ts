import { max } from 'd3-array';
import type { Note } from '../../../contract/reports/notes';
import { UserError } from '../../../contract/user-error';
import { marksMissing, tidy } from '../../cells/missing';
import { LineTally } from '../../line-tally';
import { COUNT_NAME, namesTime } from '../../time/names';
import { columnShapes, fitOf, type Head, type HeadRecord, type Shape, shapeOf } from './head';
import { commentedNames, namesFrom, UNIT, withUnitsJoined } from './names';
import { hasNumericNames, holdsCodes } from './numeric-header';
import { cellsOfLine, type Delimiter } from './tokenise';

export interface Header {
  /** One a column; empty where there is none. */
  names: string[];
  /** The header's cells as they stand, to know it if it is repeated. */
  cells: string[];
  /** 0 if there is no header. */
  line: number;
  firstDataLine: number;
  shapes: Shape[];
  /** The titles and metadata above the table. */
  above: HeadRecord[];
  notes: Note[];
}

interface Judged extends Head {
  shapes: Shape[];
  delimiter: Delimiter;
}

/** The records from `first` up to `start` name the columns, the main one first; the data begins at `start`. */
interface Split {
  first: number;
  start: number;
}

const filled = ({ cells }: HeadRecord): number => cells.filter(Boolean).length;

/** Extra cells may be trailing delimiters, but extra words are prose. */
const isWideEnough = ({ cells }: HeadRecord, { width, delimiter }: Judged): boolean =>
  delimiter === 'spaces' && width > 1 ? cells.length === width : cells.length >= width;

/** A row of words where the table has values. "0,OFF,OFF" is not: it starts as data does. */
function isNaming({ cells }: HeadRecord, { width, shapes, delimiter }: Judged): boolean {
  const wide = cells.length >= Math.max(Math.min(2, width), width - 1);
  if (!wide || (delimiter === 'spaces' && withUnitsJoined(cells, delimiter).length > width)) return false;
  // Most rows are data, and their first cell shows it.
  if (shapes[0] !== 'word' && shapeOf(cells[0]) === shapes[0]) return false;
  const { fits, misfits, leads } = fitOf(cells, shapes);
  return misfits > 0 && (fits === 0 || (misfits > fits && !leads && width > 2));
}

/** "Serial,12345": a word stands where the table's rows start with a value. */
const isSetting = ({ cells: [first] }: HeadRecord, { shapes }: Judged): boolean =>
  shapes[0] !== 'word' && shapeOf(first) === 'word' && !marksMissing(first) && /^\p{L}/u.test(first);

/** Rows of names with nothing between them, and how many rows of data follow before the next such block. */
interface Section extends Split {
  rows: number;
}

/** Metadata is one row of values under its names. More rows are a table, in which a row of words is only a fault. */
const MOST_METADATA_ROWS = 1;
/** The first table is read unless a later one is this many times as long. */
const OUTWEIGHED = 4;

function sectionsOf(head: Judged): Section[] {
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
function mainRowOf(block: HeadRecord[], { width }: Judged): number {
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
function endOfUnits({ first, start }: Split, { records, shapes }: Judged): number {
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
function splitWithoutWords(from: number, head: Judged): Split {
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

function splitAboveValues(head: Judged): Split {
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
function splitAboveLabels({ records, width }: Head): Split {
  const first = Math.max(
    0,
    records.findIndex(({ cells }) => cells.length === width),
  );
  const recurs = records
    .slice(first + 1)
    .some(({ cells }) => cells.some((cell, i) => cell && cell === records[first].cells[i]));
  return { first, start: recurs ? first : first + 1 };
}

/** The head starts at the line that the user named. */
function givenHeader(head: Judged, guess: Split, line: number): { rows: HeadRecord[]; start: number } {
  const { records, comments, delimiter } = head;
  const comment = comments.find((each) => each.line === line);
  if (comment) {
    const listed = commentedNames({ ...head, comments: [comment] }, line + 1, delimiter);
    return { rows: [listed ?? { cells: cellsOfLine(comment.text, delimiter).map(tidy), line }], start: 0 };
  }
  if (records[0].line !== line)
    throw new UserError(`Line ${line} cannot be the header: it is blank.`, { options: ['headerLine'] });
  const start = guess.first === 0 ? Math.max(1, guess.start) : 1;
  return { rows: records.slice(0, start), start };
}

/** Accounts for the lines before the data that someone could take for data. */
function skippedNotes(above: HeadRecord[], [main, ...lower]: HeadRecord[], shapes: Shape[]): Note[] {
  const tally = (records: HeadRecord[]): LineTally => {
    const lines = new LineTally();
    for (const { line } of records) lines.add(line);
    return lines;
  };
  const withValues = above.filter(({ cells }) => cells.some((cell) => shapeOf(cell) !== 'word'));
  const numeric = main && fitOf(main.cells, shapes).fits > 0 && main.cells[0] !== '' ? [main] : [];
  const asData = { choices: [{ label: 'Read it as data', options: { headerLine: 0 } }] };
  return [
    ...tally(withValues).notes(
      'line',
      (count, at) => `Skipped ${count} with numbers above the table (${at}).`,
    ),
    ...tally(numeric)
      .notes('line', (_, at) => `The numbers on ${at} were read as the names of columns.`)
      .map((note) => ({ ...note, ...asData })),
    ...tally(lower).notes(
      'line',
      (count, at) => `Read ${count} under the names as units or further names (${at}).`,
    ),
  ];
}

/** Tells titles, names and units from the data. `givenLine` is the user's choice of header line. */
export function findHeader(head: Head, delimiter: Delimiter, givenLine?: number): Header {
  const { records } = head;
  const shapes = columnShapes(head);
  const judged = { ...head, shapes, delimiter };
  const guess = shapes.some((shape) => shape !== 'word') ? splitAboveValues(judged) : splitAboveLabels(head);
  let chosen = { rows: records.slice(guess.first, guess.start), start: guess.start };
  if (givenLine) chosen = givenHeader(judged, guess, givenLine);
  if (givenLine === 0) {
    const codes = records[guess.first - 1]?.cells.length === head.width && guess.first === guess.start;
    chosen = { rows: [], start: guess.first - Number(codes) };
  }
  const { rows, start } = chosen;
  const dataLine = records[start]?.line ?? Infinity;
  const commented = rows.length || givenLine === 0 ? undefined : commentedNames(head, dataLine, delimiter);
  const [main = commented] = rows;
  const above = records.filter(({ line }) => line < (rows[0]?.line ?? dataLine));
  const written = commented ? [commented.cells] : rows.map(({ cells }) => withUnitsJoined(cells, delimiter));
  return {
    names: namesFrom(written, head, delimiter),
    cells: main?.cells ?? [],
    line: main?.line ?? 0,
    firstDataLine: rows.length ? rows.at(-1)!.line + 1 : dataLine,
    shapes,
    above,
    notes: givenLine ? [] : skippedNotes(above, rows, shapes),
  };
}
