import type { Note } from '../../../contract/reports/notes';
import { UserError } from '../../../contract/user-error';
import { tidy } from '../../cells/missing';
import { LineTally } from '../../line-tally';
import { columnShapes, fitOf, type Head, type HeadRecord, type Shape, shapeOf } from './head';
import { type ShapedHead, type Split, splitAboveLabels, splitAboveValues } from './header-rows';
import { commentedNames, namesFrom, withUnitsJoined } from './names';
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

/** The head starts at the line that the user named. */
function givenHeader(head: ShapedHead, guess: Split, line: number): { rows: HeadRecord[]; start: number } {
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
