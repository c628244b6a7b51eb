import { LineTally } from '../lines';
import type { Cell, LaterRows } from '../source';
import { DAY } from './dates';
import { type Evidence, EVIDENCE_SIZE, type Format, parserFor } from './format';
import { marksMissing, tidy } from './missing';
import { extentOf } from '../../statistics/numerics/summary';

/** A column with more different labels than this is free text, and only their presence is kept. */
const MOST_LEVELS = 65_536;

/** Turns one column's cells into numbers as they stream by, and keeps what is needed to doubt its format. */
export class ColumnBuilder {
  /** Cells that are neither missing nor in the format. */
  readonly bad = new LineTally();
  readonly labels = new Map<string, { code: number; count: number }>();
  private readonly parse: (text: string) => number;
  private readonly accepted = new Set<string | number>();
  private readonly rejected = new Set<string | number>();
  private good = 0;
  private lastKept = NaN;

  constructor(readonly format: Format) {
    this.parse = parserFor(format);
  }

  valueOf(cell: Cell, line: number): number {
    if (cell === undefined) return NaN;
    if (this.format.kind === 'label') return this.codeOf(String(cell));
    let value = typeof cell === 'string' ? this.parse(cell) : this.format.kind === 'number' ? cell : NaN;
    if (value !== value && typeof cell === 'string') {
      cell = tidy(cell);
      if (marksMissing(cell)) return NaN;
      value = this.parse(cell);
    }
    if (value - value !== 0) {
      this.bad.add(line);
      if (this.rejected.size < EVIDENCE_SIZE) this.rejected.add(cell);
      return NaN;
    }
    this.good++;
    if (this.accepted.size < EVIDENCE_SIZE) this.keep(cell, value);
    return value;
  }

  /** One date a day is kept, since only a change of day tells the day from the month. */
  private keep(cell: string | number, value: number): void {
    const key = this.format.kind === 'date' ? Math.floor(value / DAY) : value;
    if (key !== this.lastKept) this.accepted.add(typeof cell === 'string' ? tidy(cell) : cell);
    this.lastKept = key;
  }

  private codeOf(cell: string): number {
    const text = tidy(cell);
    let label = this.labels.get(text);
    if (!label) {
      // Among labels, "none" and "nil" are states like any other.
      if (marksMissing(text) && !/^(?:none|nil)$/i.test(text)) return NaN;
      if (this.overflowed) return 0;
      // A copy, because a slice would keep its whole chunk of the file alive.
      this.labels.set(
        text.length > 12 ? structuredClone(text) : text,
        (label = { code: this.labels.size, count: 0 }),
      );
    }
    label.count++;
    return label.code;
  }

  get examples(): (string | number)[] {
    return [...this.accepted];
  }

  /** Takes in what another builder made of later rows, and gives its labels this one's codes. */
  absorb({ values, labels, examples }: LaterRows['columns'][number]): Float64Array {
    for (const cell of examples) if (this.accepted.size < EVIDENCE_SIZE) this.accepted.add(cell);
    if (this.format.kind === 'label')
      return values.map((code) => (code === code ? this.codeOf(labels[code]) : NaN));
    this.good += extentOf(values).count;
    return values;
  }

  get overflowed(): boolean {
    return this.labels.size >= MOST_LEVELS;
  }

  get firstBadCell(): string {
    return String(this.rejected.values().next().value);
  }

  /** What the whole column says about its format. */
  evidence(): Evidence {
    const evidence: Evidence = new Map();
    for (const cell of this.accepted) evidence.set(cell, this.good / this.accepted.size);
    for (const cell of this.rejected) evidence.set(cell, this.bad.count / this.rejected.size);
    for (const [text, { count }] of this.labels) {
      if (evidence.size < EVIDENCE_SIZE && !marksMissing(text)) evidence.set(text, count);
    }
    return evidence;
  }
}
