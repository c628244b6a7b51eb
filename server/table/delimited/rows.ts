import type { ReadingOptions } from '../../options/reading';
import { UserError } from '../../user-error';
import { looksLikeValue } from '../cells/format';
import { marksMissing, tidy } from '../cells/missing';
import { checkColumns } from '../limits';
import { headOf, LineTally, wholeLines } from '../lines';
import type { Cell, RowSink, RowSource, TextSource } from '../source';
import { bodyOf, guessDialect, type Head, tokeniseHead } from './dialect';
import { findHeader, type Header } from './header';
import { cellsOfLine, type Dialect, tokenise } from './tokenise';

const TOTAL = /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|mean|average|avg)\b:?$/i;
const RULE = /^[-=_+:| ]{3,}$/;

/**
 * Whether a row with no values is a step in time. It is, unless something else tells the time, or it is blank
 * and the file has several columns or is double-spaced.
 */
function emptyRowsCount({ records }: Head, { names }: Header): { blank: boolean; delimited: boolean } {
  const body = bodyOf(records);
  const doubleSpaced =
    records.length > 2 && records.slice(2).every(({ line }, i) => line > records[i + 1].line + 1);
  const firsts = body.map(({ cells }) => cells[0]).filter(Boolean);
  const timed = firsts.every((cell, i) =>
    Number.isNaN(+cell)
      ? looksLikeValue(cell) && /\d[-/:. ].*[-/:. ]/.test(cell)
      : i === 0 || +cell > +firsts[i - 1],
  );
  return { blank: names.length === 1 && !doubleSpaced, delimited: names.length === 1 || !timed };
}

function readRows(
  pieces: Iterable<string>,
  dialect: Dialect,
  head: Head,
  header: Header,
  sink: RowSink,
): void {
  const { valued, firstDataLine } = header;
  const width = header.names.length;
  const counts = emptyRowsCount(head, header);
  const [short, long, asides, empty, commented] = [0, 1, 2, 3, 4].map(() => new LineTally());
  // Empty rows and lone words count only if data follows them.
  let waiting: { cells: Cell[]; line: number }[] = [];
  let rows = 0;

  const isAside = (cells: string[]): boolean => {
    const first = cells.map(tidy).find(Boolean)!;
    const hasValue = cells.some((cell) => looksLikeValue(tidy(cell)));
    if (width === 1) return first === header.cells[0] && valued[0];
    if (TOTAL.test(first) && (valued.includes(true) || cells.length < width)) return true;
    if (header.cells.length && header.cells.every((name, i) => name === tidy(cells[i] ?? ''))) return true;
    if (cells.every((cell) => RULE.test(cell) || !cell)) return true;
    const prose = cells.length !== width || cells.slice(1).every((cell) => !cell);
    return (
      prose &&
      !marksMissing(first) &&
      (valued[0]
        ? !looksLikeValue(first) && (!hasValue || cells.length !== width)
        : valued.includes(true) && !hasValue && first.includes(' '))
    );
  };

  tokenise(pieces, dialect, {
    record(cells: string[], line, unfinished) {
      if (line < firstDataLine) return;
      const code = cells[0].charCodeAt(0);
      const ordinary = cells.length === width && code >= 48 && code <= 57;
      if (!ordinary && !(cells.length === width && code === 45 && cells[0].charCodeAt(1) >= 46)) {
        if (cells.every((cell) => !cell.trim())) {
          if (cells.length > 1 ? counts.delimited : counts.blank) waiting.push({ cells: [], line });
          return;
        }
        if (isAside(cells)) return asides.add(line);
        if (width === 1 && valued[0] && !marksMissing(tidy(cells[0])) && !looksLikeValue(tidy(cells[0])))
          return void waiting.push({ cells, line });
        if (cells.length < width) {
          short.add(line);
          // The writer may have stopped in the middle of the last cell.
          if (unfinished && cells.length > 1) cells.pop();
        } else if (cells.slice(width).some((cell) => cell.trim())) {
          long.add(line);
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
      if (/^\s*Adaptation terminated/.test(text)) sink.warmUpEnds(line);
      else if (width > 1 && /^\s*[-\d]/.test(text) && cellsOfLine(text, dialect.delimiter).length === width)
        commented.add(line);
    },
  });
  for (const { cells, line } of waiting) if (cells.length) asides.add(line);
  [
    ...short.notes('short row', (count, lines) => `${count} (${lines}): the absent cells are missing.`),
    ...long.notes(
      'row',
      (count, lines) =>
        `${count} with too many cells (${lines}): the values may be shifted, so they are missing.`,
    ),
    ...empty.notes('empty row', (count, lines) => `${count} (${lines}): missing, and kept in place.`),
    ...asides.notes(
      'row',
      (count, lines) => `Skipped ${count} of totals, repeated names or remarks (${lines}).`,
    ),
    ...commented.notes('row', (count, lines) => `Skipped ${count} marked as a comment (${lines}).`),
  ].forEach(sink.note);
}

export function delimitedRows(source: TextSource, options: ReadingOptions): RowSource {
  const text = headOf(source.chunks());
  const { dialect, notes } = guessDialect(text, options);
  const head = tokeniseHead(text, dialect);
  if (head.records.length === 0)
    throw new UserError(`${source.name} has no rows: it holds only comments or blank lines.`);
  checkColumns(head.width - 1);
  const header = findHeader(head, dialect.delimiter, options.headerLine);
  checkColumns(header.names.length);

  const sample: Cell[][] = [];
  readRows([text], dialect, head, header, { row: (cells) => sample.push(cells), note() {}, warmUpEnds() {} });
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
      readRows(wholeLines(source.chunks()), dialect, head, header, sink);
    },
  };
}
