import type { Note } from '../../../contract/reports/notes';
import { formatCount } from '../../../contract/reports/wording';
import { LineTally } from '../../line-tally';
import { checkColumns, checkNesting } from '../../limits';
import type { Cell, JsonPattern } from '../../source';
import { writtenKey } from './keys';
import type { Json } from './parse';

/** A longer list inside a record is a payload, such as an embedding, rather than so many columns. */
const LONGEST_LIST = 64;

/** Beyond so many columns, and so many for each value in the fullest record, the keys are data, such as ids. */
const MOST_KEYS = { always: 500, perValue: 20 };

export function cellOf(value: Json | undefined): Cell {
  return typeof value === 'boolean' ? String(value) : typeof value === 'object' ? undefined : value;
}

interface Field {
  column: number;
  children: Map<string | number, Field>;
}

/** Spreads records over columns, adding one for each new key. Nested keys are joined with dots. */
export class Flattener {
  readonly names: string[] = [];
  readonly patterns: JsonPattern[] = [];
  private readonly root: Field = { column: -1, children: new Map() };
  /** The values in the record at hand, and in the fullest before it. */
  private values = 0;
  private fullest = 0;
  private overflows = false;
  private overflowing = new LineTally();

  /** `prefix` is where the records lie; `positions` names the cells of records that are lists. */
  constructor(
    private readonly prefix: JsonPattern,
    private readonly positions: string[] = [],
    private readonly bareName = 'value',
  ) {}

  cellsOf(record: Json, line: number): Cell[] {
    const cells: Cell[] = [];
    this.values = 0;
    this.overflows = false;
    this.spread(record, this.root, [], cells, line);
    this.fullest = Math.max(this.fullest, this.values);
    if (this.overflows) this.overflowing.add(line);
    return cells;
  }

  /** The column of the values at this path, or −1 if there is none yet. */
  placeOf(path: (string | number)[]): number {
    return path.reduce((field: Field | undefined, key) => field?.children.get(key), this.root)?.column ?? -1;
  }

  /** Call before reading the records again. */
  forgetLines(): void {
    this.overflowing = new LineTally();
  }

  notes(): Note[] {
    return this.overflowing.notes(
      'record',
      (count, at) =>
        `New keys keep appearing, so only the first ${formatCount(this.names.length)} became columns. Values under later ones were left out in ${count} (${at}).`,
    );
  }

  private childOf(field: Field, key: string | number): Field | undefined {
    const known = field.children.get(key);
    if (known) return known;
    const room = Math.max(MOST_KEYS.always, MOST_KEYS.perValue * Math.max(this.fullest, this.values));
    if (this.names.length < room) field.children.set(key, { column: -1, children: new Map() });
    else this.overflows = true;
    return field.children.get(key);
  }

  private spread(value: Json, field: Field, path: (string | number)[], cells: Cell[], line: number): void {
    if (typeof value !== 'object' || value === null) {
      // A null may stand for a whole record.
      if (value === null && (path.length === 0 || field.children.size > 0)) return;
      if (field.column < 0) field.column = this.addColumn(path.map(writtenKey));
      cells[field.column] = cellOf(value);
      return;
    }
    checkNesting(path.length + 1, line);
    if (Array.isArray(value) && value.length > LONGEST_LIST && path.length > 0) return;
    const keys = Array.isArray(value) ? [...value.keys()] : Object.keys(value);
    this.values += keys.length;
    for (const key of keys) {
      const child = this.childOf(field, key);
      const inner = (value as Record<string | number, Json>)[key];
      if (!child) continue;
      const plain = typeof inner === 'number' || typeof inner === 'string';
      if (child.column >= 0 && plain) cells[child.column] = inner;
      else this.spread(inner, child, [...path, key], cells, line);
    }
  }

  private addColumn(path: (string | number)[]): number {
    checkColumns(this.names.length + 1);
    const positional = path.length === 1 && typeof path[0] === 'number';
    this.patterns.push([...this.prefix.map(writtenKey), ...path]);
    return (
      this.names.push(
        positional ? (this.positions[path[0] as number] ?? '') : path.length ? path.join('.') : this.bareName,
      ) - 1
    );
  }
}
