// Lines that break the run of rows are held until it is clear whether the table goes on.
import { type Aside, carriesOn, isDoubleSpaced } from './asides';
import type { RowLedger } from './row-ledger';
import { MOST_TOTALS, type RowPlan } from './row-plan';
import { FEWEST_TABLE_ROWS, type FoundTable, TableFinder } from './table-finder';

/** A `blank` line is only spacing, and an `empty` one a step in time. */
export type LineKind =
  Aside | 'data' | 'blank' | 'empty' | 'untimed' | 'remarked' | 'widened' | 'short' | 'cut' | 'shifted';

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
    const certain: LineKind[] = ['data', 'remarked', 'widened', 'short', 'cut'];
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
      else if (kind === 'short' || kind === 'remarked' || kind === 'widened')
        ledger.faultyRow(cells, line, kind);
      else if (kind === 'cut') ledger.faultyRow(cells.slice(0, -1), line, kind);
      else if (kind === 'shifted')
        ledger.faultyRow(this.plan.header.names.length > 1 ? [cells[0]] : [], line, kind);
      else if (each === apart) ledger.faultyRow(cells, line, 'apart');
      else ledger.row(cells, line);
    }
  }
}
