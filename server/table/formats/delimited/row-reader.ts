import { looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { delimiterCharacters, type PlainLines, type RowSink } from '../../source';
import { NEWLINE, utf8Text } from '../../utf8';
import { asideIn, carriesOn, newOrder, TOTAL } from './asides';
import { isCutShort } from './cut-short';
import { fitOf } from './head';
import { Interruption, type LineKind } from './interruption';
import { isPlain, scanPlainLines } from './plain-lines';
import { RowLedger } from './row-ledger';
import type { RowPlan } from './row-plan';
import { type FoundTable, TableFinder } from './table-finder';
import { cellsOfLine, type TokenSink } from './tokenise';

/** Addresses and comments span a few lines. A longer cell may be two stray quotes. */
const LONGEST_CELL_LINES = 10;

/** Passes on the rows of one table, and stops where another begins. */
export class RowReader implements TokenSink {
  readonly ledger: RowLedger;
  /** Set once the table has ended. */
  private later: TableFinder | null = null;
  private interruption: Interruption | null = null;
  /** Where each column stands since the header came again in another order. */
  private order: number[] | null = null;
  private readonly width: number;

  constructor(
    private readonly plan: RowPlan,
    private readonly sink: RowSink,
  ) {
    this.ledger = new RowLedger(sink, plan.dialect.delimiter);
    this.width = plan.header.names.length;
  }

  record(cells: string[], line: number, lines: number, unfinished: boolean): void {
    if (line < this.plan.header.firstDataLine) return;
    if (this.later) {
      if (cells.some((cell) => cell.trim())) this.later.add(cells, line);
    } else if (lines > 1) this.spanning(cells, line, lines);
    else if (!this.interruption && !this.order && !unfinished && isPlain(cells, this.plan))
      this.ledger.row(cells, line);
    else this.doubtful(cells, line, unfinished);
  }

  /** Takes the plain rows with which these lines start. */
  shortcut(lines: Uint8Array, firstLine: number): PlainLines | null {
    const { ledger, plan, sink } = this;
    if (ledger.rows === 0 || this.interruption || this.order || this.later) return null;
    const taken = sink.plainLines?.((targets) => scanPlainLines(lines, plan, targets), firstLine);
    if (!taken) return null;
    const lastLine = lines.subarray(lines.lastIndexOf(NEWLINE, taken.bytes - 2) + 1, taken.bytes);
    ledger.rowsInBulk(taken.rows, utf8Text(lastLine).replace(/\r?\n$/, ''));
    return taken;
  }

  comment(text: string, line: number): void {
    if (line < this.plan.header.firstDataLine || this.later) return;
    if (/^\s*Adaptation terminated/.test(text)) {
      this.settle(true);
      this.sink.warmUpEnds();
      return;
    }
    const cells = cellsOfLine(text, this.plan.dialect.delimiter);
    const { fits, misfits } = fitOf(cells, this.plan.header.shapes);
    if (cells.length === this.width && fits > misfits) this.ledger.tallies.commented.add(line);
  }

  /** The tables below this one. */
  finish(): FoundTable[] {
    this.settle(false);
    return this.later?.tables ?? [];
  }

  /** Two stray quotes make one cell of all the rows between them. Those rows are given back. */
  private spanning(cells: string[], line: number, lines: number): void {
    const { dialect, header } = this.plan;
    const rows = cells
      .join(delimiterCharacters[dialect.delimiter])
      .split('\n')
      .map((text) => cellsOfLine(text, dialect.delimiter));
    const sound = rows.filter((row) => {
      const { fits, misfits } = fitOf(row, header.shapes);
      return row.length === this.width && fits > 0 && misfits === 0;
    });
    const long = lines > LONGEST_CELL_LINES;
    const inValue = header.shapes.some((shape, i) => shape !== 'word' && /\n[-+ ]*\d/.test(cells[i] ?? ''));
    if (inValue || (long ? 2 * sound.length > lines : sound.length === lines)) {
      this.ledger.tallies.unquoted.add(line);
      rows.forEach((row, k) => this.record(row, line + k, 1, false));
      return;
    }
    if (long) this.ledger.tallies.spanning.add(line);
    this.record(cells, line, 1, false);
  }

  private kindOf(cells: string[], unfinished: boolean): LineKind {
    const { header, head, counted, alwaysTimed, shortRowsShift } = this.plan;
    const { width } = this;
    if (cells.every((cell) => !cell.trim()))
      return (cells.length > 1 ? counted.delimited : counted.blank) ? 'empty' : 'blank';
    const first = this.ledger.rows === 0 && !this.interruption?.holdsData;
    if (first && alwaysTimed && cells.every((cell) => marksMissing(tidy(cell)))) return 'summary';
    const aside = asideIn(cells, header);
    if (aside) return aside;
    if (alwaysTimed && cells.length === width && !cells[0].trim()) return 'untimed';
    if (cells.length < width) return unfinished ? 'cut' : shortRowsShift ? 'shifted' : 'short';
    const extra = cells.slice(width).filter((cell) => cell.trim());
    if (extra.length) {
      // With as many delimiters as the first rows have, nothing is shifted.
      if (header.line === 0 && cells.length === head.width) return 'widened';
      // A shift would have pushed the last number out.
      const remarked =
        header.shapes[width - 1] === 'number' &&
        !extra.some((cell) => /\d/.test(cell) || marksMissing(tidy(cell)));
      return remarked && fitOf(cells, header.shapes).misfits === 0 ? 'remarked' : 'shifted';
    }
    const previous = this.interruption?.lastData ?? this.ledger.last;
    const cut =
      unfinished && previous.length === cells.length && isCutShort(cells.at(-1)!, previous.at(-1)!, head);
    return cut ? 'cut' : 'data';
  }

  private doubtful(written: string[], line: number, unfinished: boolean): void {
    const reordered = newOrder(written, this.plan.header);
    if (reordered) this.order = reordered.some((place, i) => place !== i) ? reordered : null;
    const { order } = this;
    const cells = order?.length === written.length ? order.map((place) => written[place]) : written;
    const kind = this.kindOf(cells, unfinished);
    if (kind === 'data' && !this.interruption) return this.ledger.row(cells, line);

    this.interruption ??= new Interruption(this.plan, this.ledger);
    const table = this.interruption.add({ cells, line, kind });
    if (table && this.isAnother(table, this.interruption)) {
      this.later = this.interruption.finder;
      this.interruption.dropFrom(table.line);
      this.settle(false);
    } else if (this.interruption.isOver) this.settle(true);
  }

  /** Whether the rows that follow some words are another table, rather than more of this one. */
  private isAnother({ heading, titles, firstRow, line }: FoundTable, interruption: Interruption): boolean {
    const { header, timed } = this.plan;
    const { first, last, rows } = this.ledger;
    if (this.width === 1 || rows === 0) return false;
    const sameWidth = firstRow.length === last.length || firstRow.length === this.width;
    const continues = timed && carriesOn(first[0] ?? '', last[0] ?? '', firstRow[0]);
    if (!heading) return !sameWidth && !continues;
    if (heading.join() === header.cells.join()) {
      // Each page or joined export repeats the titles, with other numbers at most.
      const wording = (cells: string[]): string => cells.join('').replace(/\d+/g, '');
      const known = new Set(header.above.map(({ cells }) => wording(cells)));
      const titled = titles.some(
        (cells) => /\p{L}/u.test(wording(cells)) && !known.has(wording(cells)) && !TOTAL.test(cells[0]),
      );
      return titled && !continues;
    }
    if (heading.some((name) => name && !looksLikeValue(name) && header.cells.includes(name))) return true;
    return !continues && (!sameWidth || interruption.isSetOff(line));
  }

  private settle(dataFollows: boolean): void {
    this.interruption?.settle(dataFollows);
    this.interruption = null;
  }
}
