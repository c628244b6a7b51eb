import { UserError } from '../../../contract/user-error';
import { looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { checkColumns } from '../../limits';
import { headOf, LineTally, wholeLines } from '../../lines';
import type { TableOptions } from '../../schema';
import type { Cell, RowSink, RowSource, TextSource } from '../../source';
import { bodyOf, guessDialect, type Head, tokeniseHead } from './dialect';
import { findHeader, type Header } from './header';
import { cellsOfLine, type Dialect, tokenise } from './tokenise';
import { isAside, isDoubleSpaced, newOrder, startsWithTime } from './asides';

interface Plan {
  dialect: Dialect;
  head: Head;
  header: Header;
  everyRow?: boolean;
}

/** More rows than this without a time, at the end of a file, are data rather than totals. */
const MOST_TOTALS = 3;

function readRows(pieces: Iterable<string>, { dialect, head, header, everyRow }: Plan, sink: RowSink): void {
  const { valued, firstDataLine } = header;
  const width = header.names.length;
  const timed = width > 1 && startsWithTime(head);
  const alwaysTimed =
    timed &&
    !everyRow &&
    bodyOf(head.records)
      .slice(0, -MOST_TOTALS)
      .every(({ cells }) => cells[0]);
  // A row with no values is a step in time, unless something else tells the time or it is only spacing.
  const counts = { blank: width === 1 && !isDoubleSpaced(head), delimited: everyRow || !timed };
  // Between aligned spaces, nothing shows which cell of a short row is the absent one.
  const shortRowsShift = dialect.delimiter === 'spaces' && valued[width - 1];
  let order: number[] | null = null;
  const [short, shifted, asides, empty, commented] = [0, 1, 2, 3, 4].map(() => new LineTally());
  // Empty rows, lone words and rows without their time count only if data follows them.
  let waiting: { cells: Cell[]; line: number }[] = [];
  let rows = 0;

  tokenise(pieces, dialect, {
    record(cells: string[], line, unfinished) {
      if (line < firstDataLine) return;
      const written = cells;
      if (order && cells.length === order.length) cells = order.map((place) => written[place]);
      const code = cells[0].charCodeAt(0);
      const ordinary = cells.length === width && code >= 48 && code <= 57;
      if (!ordinary && !(cells.length === width && code === 45 && cells[0].charCodeAt(1) >= 46)) {
        if (cells.every((cell) => !cell.trim())) {
          if (cells.length > 1 ? counts.delimited : counts.blank) waiting.push({ cells: [], line });
          return;
        }
        const reordered = newOrder(written, header);
        if (reordered) order = reordered;
        const dashesForUnits = rows === 0 && alwaysTimed && cells.every((cell) => marksMissing(tidy(cell)));
        if (reordered || dashesForUnits || isAside(cells, header)) return asides.add(line);
        if (alwaysTimed && cells.length === width && !cells[0].trim() && waiting.length < MOST_TOTALS)
          return void waiting.push({ cells, line });
        if (width === 1 && valued[0] && !marksMissing(tidy(cells[0])) && !looksLikeValue(tidy(cells[0])))
          return void waiting.push({ cells, line });
        if (cells.length < width && (unfinished || !shortRowsShift)) {
          short.add(line);
          // The writer may have stopped in the middle of the last cell.
          if (unfinished && cells.length > 1) cells.pop();
        } else if (cells.length < width || cells.slice(width).some((cell) => cell.trim())) {
          shifted.add(line);
          cells.length = Math.min(1, width - 1);
        }
      }
      if (waiting.length) {
        for (const held of waiting) {
          if (held.cells.length === 0) empty.add(held.line);
          sink.row(held.cells, held.line);
        }
        waiting = [];
      }
      rows++;
      sink.row(cells, line);
    },
    comment(text, line) {
      if (rows === 0) return;
      if (/^\s*Adaptation terminated/.test(text)) sink.warmUpEnds();
      else if (width > 1 && /^\s*[-\d]/.test(text) && cellsOfLine(text, dialect.delimiter).length === width)
        commented.add(line);
    },
  });
  for (const { cells, line } of waiting) if (cells.length) asides.add(line);
  [
    ...short.notes('short row', (count, lines) => `${count} (${lines}): the absent cells are missing.`),
    ...shifted.notes(
      'row',
      (count, lines) =>
        `${count} with the wrong number of cells (${lines}): the values may be shifted, so they are missing.`,
    ),
    ...empty.notes('empty row', (count, lines) => `${count} (${lines}): missing, and kept in place.`),
    ...asides.notes(
      'row',
      (count, lines) => `Skipped ${count} of totals, repeated names or remarks (${lines}).`,
    ),
    ...commented.notes('row', (count, lines) => `Skipped ${count} marked as a comment (${lines}).`),
  ].forEach(sink.note);
}

export function delimitedRows(source: TextSource, options: TableOptions): RowSource {
  const text = headOf(source.chunks());
  const { dialect, notes } = guessDialect(text, options);
  const head = tokeniseHead(text, dialect);
  if (head.records.length === 0)
    throw new UserError(`${source.name} has no rows: it holds only comments or blank lines.`);
  checkColumns(head.width - 1);
  const header = findHeader(head, dialect.delimiter, options.headerLine);
  checkColumns(header.names.length);

  const plan = { dialect, head, header, everyRow: Boolean(options.schema) };
  const sample: Cell[][] = [];
  readRows([text], plan, { row: (cells) => sample.push(cells), note() {}, warmUpEnds() {} });
  return {
    names: header.names,
    layout: {
      format: 'delimited',
      delimiter: dialect.delimiter,
      headerLine: header.line,
      headerShift: Number(header.names[0] === '' && header.cells.length === header.names.length - 1),
    },
    sample,
    expectedRows: (sample.length * source.size) / text.length,
    read(sink) {
      notes.forEach(sink.note);
      readRows(wholeLines(source.chunks()), plan, sink);
    },
  };
}
