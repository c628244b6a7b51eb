import { checkColumns, checkNesting } from '../../limits';
import type { Cell, JsonPattern } from '../../source';
import type { Json } from './parse';

/** A longer list inside a record is a payload, such as an embedding, rather than so many columns. */
const LONGEST_LIST = 64;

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

  /** `prefix` is where the records lie; `positions` names the cells of records that are lists. */
  constructor(
    private readonly prefix: JsonPattern,
    private readonly positions: string[] = [],
    private readonly bareName = 'value',
  ) {}

  cellsOf(record: Json, line: number): Cell[] {
    const cells: Cell[] = [];
    this.spread(record, this.root, [], cells, line);
    return cells;
  }

  private spread(value: Json, field: Field, path: (string | number)[], cells: Cell[], line: number): void {
    if (typeof value !== 'object' || value === null) {
      // A null may stand for a whole record.
      if (value === null && (path.length === 0 || field.children.size > 0)) return;
      if (field.column < 0) field.column = this.addColumn(path);
      cells[field.column] = cellOf(value);
      return;
    }
    checkNesting(path.length + 1, line);
    if (Array.isArray(value) && value.length > LONGEST_LIST && path.length > 0) return;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      let child = field.children.get(key);
      if (!child) field.children.set(key, (child = { column: -1, children: new Map() }));
      const inner = (value as Record<string | number, Json>)[key];
      if (child.column >= 0 && typeof inner === 'number') cells[child.column] = inner;
      else this.spread(inner, child, [...path, key], cells, line);
    }
  }

  private addColumn(path: (string | number)[]): number {
    checkColumns(this.names.length + 1);
    const positional = path.length === 1 && typeof path[0] === 'number';
    this.patterns.push([...this.prefix, ...path]);
    return (
      this.names.push(
        positional ? (this.positions[path[0] as number] ?? '') : path.length ? path.join('.') : this.bareName,
      ) - 1
    );
  }
}
