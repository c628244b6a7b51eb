import type { Note } from '../../../contract/reports/notes';
import { LineTally } from '../../line-tally';
import type { RowSink } from '../../source';
import { cellsOfLine, type Delimiter } from './tokenise';

const FINDINGS = {
  short: (count, at) => `${count} with too few cells (${at}): the absent cells are missing.`,
  cut: (_, at) => `The last row (${at}) seems half written, so its last cell is missing.`,
  shifted: (count, at) =>
    `${count} with the wrong number of cells (${at}): the values may be shifted, so they are missing.`,
  remarked: (count, at) => `${count} with words after the last cell (${at}): the words were ignored.`,
  widened: (count, at) =>
    `${count} with a value in a last column that starts out empty (${at}): it was ignored. Add a header line to read it.`,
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
