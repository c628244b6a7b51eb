import { extentOf } from '../../statistics/numerics/survey';
import { rawCell, type RawColumn } from '../formats/raw';
import { LineTally } from '../line-tally';
import type { Cell, ScannedColumn, Spelling } from '../source';
import { sharedArray } from '../table';
import { ISO_PATTERN } from './date-patterns';
import { dateOrderOf, DAY } from './dates';
import { type Evidence, EVIDENCE_SIZE, PLAIN_EVIDENCE_SIZE } from './evidence';
import { type Format, parserFor } from './format';
import { marksMissing, tidy } from './missing';
import { showsDecimalPoint } from './numbers';

/** A column with more different labels than this is free text, and only their presence is kept. */
const MOST_LEVELS = 65_536;
/** The code of any further text. */
const UNKEPT_TEXT = MOST_LEVELS;
/** V8 makes a longer slice a view, which would keep its whole chunk of the file alive. */
const LONGEST_COPIED_SLICE = 12;

/** Good cells are kept from among this many, to try another format on. Only an open order of day and month needs more. */
const EXAMPLES_AMONG = 2000;

/** The format that a raw column's values are already in. */
const STORED_AS = { numbers: 'number', times: 'date', clocks: 'clock' };

/** Turns one column's cells into numbers as they stream by, and keeps what is needed to doubt its format. */
export class ColumnBuilder {
  /** Cells that are neither missing nor in the format. */
  readonly bad = new LineTally();
  readonly labels = new Map<string, { code: number; count: number }>();
  private readonly parse: (text: string) => number;
  private readonly accepted = new Set<string | number>();
  private readonly rejected = new Set<string | number>();
  private good = 0;
  private readonly orderIsOpen: boolean;
  /** A cell has shown that no rival format reads the column. */
  private settled = false;
  private examined = 0;
  private wantsExamples = true;
  private lastKept = NaN;

  constructor(readonly format: Format) {
    this.parse = parserFor(format);
    this.orderIsOpen = format.kind === 'date' && dateOrderOf(format.pattern) !== null;
  }

  valueOf(cell: Cell, line: number): number {
    if (cell === undefined) return NaN;
    if (this.format.kind === 'label') return this.codeOf(String(cell));
    let value = typeof cell === 'number' && this.format.kind === 'number' ? cell : this.parse(String(cell));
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
    if (this.wantsExamples) this.keep(cell, value);
    return value;
  }

  /** How cells may be parsed without coming through here: not while examples are wanted. */
  get spelling(): Spelling {
    const { format } = this;
    if (format.kind === 'label') return this.overflowed ? 'text' : 'label';
    if (this.wantsExamples) return 'other';
    if (format.kind === 'number') return format.decimal;
    return format.kind === 'date' && format.pattern === ISO_PATTERN ? 'iso' : 'other';
  }

  /** Reads the cells that a scan in this column's spelling left over, and returns all its values. */
  completed({ values, parsed, leftovers }: ScannedColumn, firstLine: number): Float64Array {
    if (this.format.kind !== 'label') {
      this.good += parsed;
      for (const { cell, row } of leftovers) values[row] = this.valueOf(cell, firstLine + row);
      return values;
    }
    const codes = new Float64Array(values.length);
    for (const { cell, row, copies } of leftovers) codes[row] = this.codeOf(String(cell ?? ''), copies);
    for (let row = 0; row < values.length; row++)
      values[row] = values[row] < 0 ? UNKEPT_TEXT : codes[values[row]];
    return values;
  }

  /** One date a day is kept, since only a change of day tells the day from the month. */
  private keep(cell: string | number, value: number): void {
    const key = this.format.kind === 'date' ? Math.floor(value / DAY) : value;
    if (key !== this.lastKept) this.accepted.add(typeof cell === 'string' ? tidy(cell) : cell);
    this.lastKept = key;
    this.examined++;
    const { format, accepted, examined } = this;
    this.settled ||= format.kind === 'number' ? showsDecimalPoint(cell) : !this.orderIsOpen;
    const enough = this.settled ? PLAIN_EVIDENCE_SIZE : EVIDENCE_SIZE;
    this.wantsExamples = accepted.size < enough && (examined < EXAMPLES_AMONG || this.orderIsOpen);
  }

  private codeOf(cell: string, count = 1): number {
    // An accented letter can be written as one character or two.
    const text = tidy(cell).normalize();
    let label = this.labels.get(text);
    if (!label) {
      // Among labels, "none" and "nil" are states like any other.
      if (marksMissing(text) && !/^(?:none|nil)$/i.test(text)) return NaN;
      if (this.overflowed) return UNKEPT_TEXT;
      label = { code: this.labels.size, count: 0 };
      this.labels.set(text.length > LONGEST_COPIED_SLICE ? structuredClone(text) : text, label);
    }
    label.count += count;
    return label.code;
  }

  /** A whole column at once. Numbers and times are returned in the array that they came in. */
  valuesOf(raw: RawColumn): Float64Array {
    if (raw.kind === 'codes' && this.format.kind === 'label') return this.recoded(raw.values, raw.labels);
    if (raw.kind !== 'cells' && raw.kind !== 'codes' && STORED_AS[raw.kind] === this.format.kind)
      return this.finite(raw.values);
    const values = sharedArray(Float64Array, raw.values.length);
    for (let row = 0; row < values.length; row++) values[row] = this.valueOf(rawCell(raw, row), row + 1);
    return values;
  }

  private finite(values: Float64Array): Float64Array {
    const { min, max } = extentOf(values);
    if (min > -Infinity && max < Infinity) return values;
    const finite = sharedArray(Float64Array, values.length);
    values.forEach((value, row) => {
      finite[row] = Math.abs(value) === Infinity ? this.valueOf(value, row + 1) : value;
    });
    return finite;
  }

  private recoded(codes: Float64Array, labels: string[]): Float64Array {
    const counts = new Uint32Array(labels.length);
    for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) counts[codes[row]]++;
    const own = labels.map((label, code) => (counts[code] ? this.codeOf(label, counts[code]) : NaN));
    const values = sharedArray(Float64Array, codes.length);
    for (let row = 0; row < codes.length; row++) values[row] = codes[row] >= 0 ? own[codes[row]] : NaN;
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
