import { UserError } from '../../../contract/user-error';
import { looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { bodyOf, type Head, type HeadRecord } from './dialect';
import { cellsOfLine, type Delimiter } from './tokenise';

export interface Header {
  /** One a column; empty where there is none. */
  names: string[];
  /** The header's cells as they stand, to know it if it is repeated. */
  cells: string[];
  /** 0 if there is no header. */
  line: number;
  firstDataLine: number;
  /** Which columns hold numbers, dates or times. */
  valued: boolean[];
}

/** The rows that name the columns, the main one first, and the index of the first record of data. */
interface Split {
  header: HeadRecord[];
  start: number;
}

const CELLS_JUDGED = 200;
const UNIT = /^[[(].*[\])]$/;

function valuedColumns({ records, width }: Head): boolean[] {
  const body = bodyOf(records).filter(({ cells }) => cells.length >= width);
  return Array.from({ length: Math.min(width, CELLS_JUDGED) }, (_, column) => {
    const cells = body.map((record) => record.cells[column]).filter((cell) => !marksMissing(cell));
    return cells.length > 0 && 2 * cells.filter(looksLikeValue).length >= cells.length;
  });
}

/** pandas names unnamed columns 0, 1, 2, after an empty cell for the index. */
function countsColumns({ cells }: HeadRecord, body: HeadRecord[]): boolean {
  const names = cells[0] === '' ? cells.slice(1) : cells;
  const lastIsWhole = body.every((record) => /^-?\d*$/.test(record.cells.at(-1)!));
  return (
    names.every((name, i) => name === String(i)) && (cells[0] === '' || !lastIsWhole || names.length > 5)
  );
}

function splitLabels({ records, width }: Head): Split {
  const start = Math.max(
    0,
    records.findIndex(({ cells }) => cells.length === width),
  );
  const recurs = records
    .slice(start + 1)
    .some(({ cells }) => cells.some((cell, i) => cell && cell === records[start].cells[i]));
  return recurs ? { header: [], start } : { header: [records[start]], start: start + 1 };
}

function splitValues(head: Head, valued: boolean[], delimiter: Delimiter): Split {
  const { records, width } = head;
  const tally = ({ cells }: HeadRecord): { values: number; words: number } => {
    const judged = cells.filter((cell, i) => valued[i] && !marksMissing(cell));
    const values = judged.filter(looksLikeValue).length;
    return { values, words: judged.length - values };
  };
  const filled = ({ cells }: HeadRecord): number => cells.filter(Boolean).length;
  const wide = ({ cells }: HeadRecord): boolean =>
    cells.length >= Math.max(Math.min(2, width), width - 1) &&
    (delimiter !== 'spaces' || withUnitsJoined(cells).length <= width);
  const naming = (record: HeadRecord): boolean => {
    const { values, words } = tally(record);
    return wide(record) && words > 0 && (values === 0 || (words > values && width > 2));
  };
  const holdsData = (record: HeadRecord): boolean => record.cells.length >= width && tally(record).values > 0;

  // A small table of metadata may stand above the real one, with a blank line between them.
  const second = records
    .slice(0, Math.min(30, records.length / 5))
    .findLastIndex(
      (record, i) =>
        width > 1 &&
        i > 0 &&
        record.line > records[i - 1].line + 1 &&
        naming(record) &&
        record.cells.join() !== records[0].cells.join(),
    );
  const clean = records.findIndex(
    (record, i) => i > second && holdsData(record) && tally(record).words === 0,
  );
  const start = clean < 0 ? Math.max(0, records.findIndex(holdsData)) : clean;
  const last = records.slice(0, start).findLastIndex(naming);
  if (last < 0) {
    const first = records.findIndex(holdsData);
    const { cells } = records[Math.max(0, first)];
    const numbered = cells.slice(1).every((cell, i) => /^\d+$/.test(cell) && (i === 0 || +cell > +cells[i]));
    const named =
      first >= 0 &&
      (countsColumns(records[first], bodyOf(records)) ||
        (first < start && (numbered || tally(records[first]).words >= tally(records[first]).values)));
    if (named) return { header: [records[first]], start: first + 1 };
    return {
      header: [],
      start: records.findIndex(
        (record) =>
          record.cells.length >= width &&
          (holdsData(record) || (filled(record) > 0 && record.cells.every(marksMissing))),
      ),
    };
  }

  let first = last;
  while (first > 0 && naming(records[first - 1]) && records[first].line - records[first - 1].line === 1)
    first--;
  const block = records.slice(first, last + 1);
  const most = Math.max(...block.map(filled));
  const titleLike = (record: HeadRecord): boolean =>
    2 * filled(record) <= most ||
    record.cells[0] === 'TOA5' ||
    (record.cells.length > width + 1 && block.some(({ cells }) => cells.length === width)) ||
    record.cells.some((cell) => /: /.test(cell)) ||
    UNIT.test(record.cells[0]);
  const main =
    width === 1
      ? block.findLastIndex((record) => !titleLike(record) && !/^[A-Z]+$/.test(record.cells[0]))
      : block.findIndex((record) => !titleLike(record));
  return { header: block.slice(Math.max(0, main)), start: last + 1 };
}

/** "time (s)" is one name, even between aligned spaces. */
function withUnitsJoined(cells: string[]): string[] {
  return cells.reduce<string[]>((names, cell, i) => {
    const unit = i > 0 && UNIT.test(cell) && !UNIT.test(cells[0]);
    return unit ? [...names.slice(0, -1), `${names.at(-1)} ${cell}`] : [...names, cell];
  }, []);
}

/** numpy and gnuplot write the names in the last comment above the data. */
function commentedHeader({ comments, width }: Head, dataLine: number, delimiter: Delimiter): HeadRecord[] {
  const records = comments
    .filter(({ line }) => line < dataLine && line >= dataLine - 3)
    .map(({ text, line }) => ({ cells: cellsOfLine(text, delimiter).map(tidy), line }));
  const fits = ({ cells }: HeadRecord): boolean =>
    (delimiter === 'spaces' ? withUnitsJoined(cells) : cells).length === width &&
    cells.some((cell) => /\p{L}/u.test(cell)) &&
    !cells.some((cell) => looksLikeValue(cell) || /[:=]/.test(cell) || (width === 1 && cell.includes(' ')));
  return records.filter(fits).slice(0, 1);
}

function namesFrom(header: HeadRecord[], head: Head, delimiter: Delimiter): string[] {
  const rows = header.map(({ cells }) => (delimiter === 'spaces' ? withUnitsJoined(cells) : cells));
  const body = bodyOf(head.records);
  const used = (column: number): boolean => body.some(({ cells }) => cells[column]);
  let width = Math.max(head.width, rows[0]?.length ?? 0);
  while (width > 1 && !rows[0]?.[width - 1] && !used(width - 1)) width--;
  // R leaves out the name of its row names, and a space splits a date from its time.
  const unnamed =
    rows[0]?.length === width - 1 ? Number(delimiter === 'spaces' && /^\d+:\d\d/.test(body[0].cells[1])) : -1;
  const [main = [], ...lower] = rows.map((row) => (unnamed < 0 ? row : row.toSpliced(unnamed, 0, '')));
  const uses = new Map<string, number>();
  for (const name of main) uses.set(name, (uses.get(name) ?? 0) + 1);
  return Array.from({ length: width }, (_, column) => {
    const name = main[column] ?? '';
    const unclear = name === '' || uses.get(name)! > 1;
    return (unclear ? [name, ...lower.map((row) => row[column])].filter(Boolean).join(' ') : name).replace(
      /\s*\n\s*/g,
      ' ',
    );
  });
}

/** Tells titles, names and units from the data. `givenLine` is the user's choice of header line. */
export function findHeader(head: Head, delimiter: Delimiter, givenLine?: number): Header {
  const { records } = head;
  const valued = valuedColumns(head);
  let { header, start } = valued.includes(true) ? splitValues(head, valued, delimiter) : splitLabels(head);
  start = Math.max(0, start);
  if (header.length === 0) header = commentedHeader(head, records[start].line, delimiter);
  if (givenLine === 0) [header, start] = [[], Math.max(0, header[0] ? records.indexOf(header[0]) : start)];
  else if (givenLine !== undefined && givenLine !== header[0]?.line) {
    const comment = head.comments.find(({ line }) => line === givenLine);
    const chosen = comment
      ? { cells: cellsOfLine(comment.text, delimiter).map(tidy), line: givenLine }
      : records.find(({ line }) => line === givenLine);
    if (!chosen) throw new UserError(`Line ${givenLine} cannot be the header: it is blank, or too far down.`);
    [header, start] = [[chosen], Math.max(start, records.findLastIndex(({ line }) => line <= givenLine) + 1)];
  }
  return {
    names: namesFrom(header, head, delimiter),
    cells: header[0]?.cells ?? [],
    line: header[0]?.line ?? 0,
    firstDataLine:
      header.length && start > 0
        ? Math.max(header.at(-1)!.line, records[start - 1].line) + 1
        : (records[start]?.line ?? Infinity),
    valued,
  };
}
