// Lines that break the run of rows are held until it is clear whether the table goes on.
import type { Note } from '../../../contract/reports/notes';
import { LineTally } from '../../line-tally';
import type { RowSink } from '../../source';
import { type Aside, carriesOn, isDoubleSpaced, startsWithTime } from './asides';
import type { Head } from './head';
import type { Header } from './header';
import { FEWEST_TABLE_ROWS, type FoundTable, TableFinder } from './table-finder';
import { cellsOfLine, type Delimiter, type Dialect } from './tokenise';

export interface RowPlan {
  dialect: Dialect;
  head: Head;
  header: Header;
  /** The place of the first column of numbers or times, or −1. */
  firstValued: number;
  /** The first column tells the time; and it does so in every row. */
  timed: boolean;
  alwaysTimed: boolean;
  /** A row with no values is a step in time, unless something else tells the time or it is only spacing. */
  counted: { blank: boolean; delimited: boolean };
  /** Between aligned spaces, nothing shows which cell of a short row is the absent one. */
  shortRowsShift: boolean;
}

/** More rows than this without a time, at the end of a file, are data rather than totals. */
const MOST_TOTALS = 3;

/** With `everyRow`, a row of empty cells is a row, even where a time column would tell the gap. */
export function planRows(dialect: Dialect, head: Head, header: Header, everyRow: boolean): RowPlan {
  const width = header.names.length;
  const timed = width > 1 && header.shapes[0] !== 'word' && startsWithTime(head);
  return {
    dialect,
    head,
    header,
    firstValued: header.shapes.findIndex((shape) => shape !== 'word'),
    timed,
    alwaysTimed: timed && !everyRow && head.body.slice(0, -MOST_TOTALS).every(({ cells }) => cells[0]),
    counted: { blank: width === 1 && !isDoubleSpaced(head), delimited: everyRow || !timed },
    shortRowsShift: dialect.delimiter === 'spaces' && (header.shapes[width - 1] ?? 'word') !== 'word',
  };
}

const FINDINGS = {
  short: (count, at) => `${count} with too few cells (${at}): the absent cells are missing.`,
  cut: (_, at) => `The last row (${at}) seems half written, so its last cell is missing.`,
  shifted: (count, at) =>
    `${count} with the wrong number of cells (${at}): the values may be shifted, so they are missing.`,
  remarked: (count, at) => `${count} with words after the last cell (${at}): the words were ignored.`,
  empty: (count, at) => `${count} with no values (${at}): missing, and kept in place.`,
  apart: (_, at) =>
    `The last row (${at}) stands apart after a blank line, and was read as data. If it holds totals, end the lines to analyse before it.`,
  skipped: (count, at) => `Skipped ${count} of totals, repeated names or remarks (${at}).`,
  commented: (count, at) => `Skipped ${count} marked as a comment (${at}).`,
  unquoted: (count, at) =>
    `${count} with a stray quote (${at}): the lines that it seems to enclose were read as rows.`,
  spanning: (count, at) =>
    `${count} with a quoted cell that spans many lines (${at}). Check for a stray quote.`,
} satisfies Record<string, (count: string, at: string) => string>;

type Finding = keyof typeof FINDINGS;
const findings = Object.keys(FINDINGS) as Finding[];

/** Every line of a table goes through here, as a row or into a note. */
export class RowLedger {
  readonly tallies = Object.fromEntries(findings.map((name) => [name, new LineTally()])) as Record<
    Finding,
    LineTally
  >;
  rows = 0;
  first: string[] = [];
  /** The last row's cells, or its line if they have not been needed. */
  private latest: string[] | string = [];

  constructor(
    private readonly sink: RowSink,
    private readonly delimiter: Delimiter,
  ) {}

  get last(): string[] {
    return typeof this.latest === 'string' ? cellsOfLine(this.latest, this.delimiter) : this.latest;
  }

  /** Counts rows that went to the sink directly. */
  rowsInBulk(count: number, lastLine: string): void {
    this.rows += count;
    this.latest = lastLine;
  }

  row(cells: string[], line: number): void {
    if (this.rows === 0) this.first = cells;
    this.rows++;
    this.latest = cells;
    this.sink.row(cells, line);
  }

  faultyRow(cells: string[], line: number, finding: Finding): void {
    this.tallies[finding].add(line);
    this.sink.row(cells, line);
  }

  notes(): Note[] {
    return findings.flatMap((name) => this.tallies[name].notes('row', FINDINGS[name]));
  }
}

/** A `blank` line is only spacing, and an `empty` one a step in time. */
export type LineKind =
  Aside | 'data' | 'blank' | 'empty' | 'untimed' | 'remarked' | 'short' | 'cut' | 'shifted';

interface HeldLine {
  cells: string[];
  line: number;
  kind: LineKind;
}

const MOST_HELD = 1000;
/** One remark may interrupt the rows. After this many, a lone row of numbers is part of the prose. */
const PROSE_LINES = 2;
/** If such lone rows are more than this share of the table, remarks between rows are just how the file is written. */
const LONE_ROW_SHARE = 0.1;

export class Interruption {
  readonly finder: TableFinder;
  lastData: string[] | undefined;
  private held: HeldLine[] = [];
  /** The rows of data with which the held lines end. */
  private run = 0;

  constructor(
    private readonly plan: RowPlan,
    private readonly ledger: RowLedger,
  ) {
    this.finder = new TableFinder(plan.dialect.delimiter);
  }

  /** Returns a table that these lines have just been found to start. */
  add(held: HeldLine): FoundTable | null {
    this.held.push(held);
    if (held.kind === 'blank' || held.kind === 'empty') return null;
    this.run = held.kind === 'data' ? this.run + 1 : 0;
    if (held.kind === 'data') this.lastData = held.cells;
    return this.finder.add(held.cells, held.line);
  }

  get holdsData(): boolean {
    return this.lastData !== undefined;
  }

  get isOver(): boolean {
    return this.run >= FEWEST_TABLE_ROWS || (this.run > 0 && this.held.length >= MOST_HELD);
  }

  /** Whether a blank line or a remark stands just above this line. */
  isSetOff(line: number): boolean {
    const above = this.held.findLast((held) => held.line < line);
    return above !== undefined && ['blank', 'empty', 'remark'].includes(above.kind);
  }

  dropFrom(line: number): void {
    this.held = this.held.filter((held) => held.line < line);
  }

  /** Which lines are prose: remarks, and what merely looks like rows among them. */
  private proseLines(resumed: number): Set<HeldLine> {
    const { held, ledger, plan } = this;
    const fewRows =
      held.filter(({ kind }, i) => kind === 'data' && i < resumed).length <= LONE_ROW_SHARE * ledger.rows;
    const prose = new Set<HeldLine>();
    let remarks = 0;
    for (const [i, line] of held.slice(0, resumed).entries()) {
      const { kind, cells } = line;
      const setOff = plan.header.names.length > 1 && (remarks > 0 || held[i - 1]?.kind === 'blank');
      if (kind === 'remark' || (kind === 'words' && setOff)) {
        remarks++;
        prose.add(line);
      } else if (kind === 'header') remarks = 0;
      else if (kind !== 'blank' && kind !== 'summary' && kind !== 'empty') {
        const amidProse = kind === 'data' ? remarks >= PROSE_LINES && fewRows : remarks > 0;
        if (amidProse && !(plan.timed && carriesOn(ledger.first[0] ?? '', ledger.last[0] ?? '', cells[0])))
          prose.add(line);
        else remarks = 0;
      }
    }
    return prose;
  }

  /** A last row that a blank line sets off and no time ties to the others may be totals without a label. */
  private rowApart(): HeldLine | undefined {
    const { held, ledger, plan } = this;
    const [row, ...others] = held.filter(({ kind }) => kind !== 'blank' && kind !== 'empty');
    if (!row || others.length > 0 || plan.header.names.length === 1 || isDoubleSpaced(plan.head))
      return undefined;
    const continues = plan.timed && carriesOn(ledger.first[0] ?? '', ledger.last[0] ?? '', row.cells[0]);
    return this.isSetOff(row.line) && !continues ? row : undefined;
  }

  /** Empty rows, rows of words and a few rows without their time count only if data follows them. */
  settle(dataFollows: boolean): void {
    const { held, ledger } = this;
    const resumed = dataFollows
      ? held.findLastIndex(({ kind }) => kind !== 'data' && kind !== 'blank') + 1
      : held.length;
    const prose = this.proseLines(resumed);
    const manyUntimed = held.filter(({ kind }) => kind === 'untimed').length > MOST_TOTALS;
    const certain: LineKind[] = ['data', 'remarked', 'short', 'cut'];
    if (manyUntimed) certain.push('untimed');
    if (prose.size === 0) certain.push('shifted');
    const end = held.findLastIndex((line) => certain.includes(line.kind) && !prose.has(line));
    const apart = dataFollows ? undefined : this.rowApart();
    for (const [i, each] of held.entries()) {
      const { cells, line, kind } = each;
      if (kind === 'blank' || (kind === 'empty' && i > end)) continue;
      if (i > end || prose.has(each) || kind === 'header' || kind === 'summary')
        ledger.tallies.skipped.add(line);
      else if (kind === 'empty') ledger.faultyRow([], line, kind);
      else if (kind === 'short' || kind === 'remarked') ledger.faultyRow(cells, line, kind);
      else if (kind === 'cut') ledger.faultyRow(cells.slice(0, -1), line, kind);
      else if (kind === 'shifted')
        ledger.faultyRow(this.plan.header.names.length > 1 ? [cells[0]] : [], line, kind);
      else if (each === apart) ledger.faultyRow(cells, line, 'apart');
      else ledger.row(cells, line);
    }
  }
}
