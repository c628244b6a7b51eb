import type { Note } from '../contract/reports/notes';
import { formatCount } from '../contract/reports/wording';
import { UserError } from '../contract/user-error';
import { ColumnBuilder } from './cells/column-builder';
import type { Format } from './cells/format';
import { checkColumns, LIMITS } from './limits';
import type { HandOver, RowSource } from './source';
import { type FilePart, sharedArray } from './table';

export interface FilledColumn {
  name: string;
  place: number;
  named: boolean;
  builder: ColumnBuilder;
  values: Float64Array;
}

export interface Filled {
  columns: FilledColumn[];
  lines: Uint32Array;
  files: FilePart[];
  notes: Note[];
}

/** An empty name becomes "column 3", and a repeated one "name (2)". Earlier names never depend on later ones. */
export function uniqueNames(names: string[]): string[] {
  const taken = new Set<string>();
  const repeats = new Map<string, number>();
  return names.map((given, place) => {
    const base = given || `column ${place + 1}`;
    let name = base;
    while (taken.has(name)) name = `${base} (${repeats.set(base, (repeats.get(base) ?? 1) + 1).get(base)})`;
    taken.add(name);
    return name;
  });
}

export const understanding = ({ layout, names }: RowSource): string => JSON.stringify([layout, names]);

/** Streams the rows of all files into typed columns, matched by name. `formatOf` is null for a column to skip. */
export function fillColumns(
  files: { name: string; rows: RowSource }[],
  formatOf: (name: string) => Format | null,
): Filled {
  const columns = new Map<string, FilledColumn>();
  const parts: FilePart[] = [];
  const notes: Note[] = [];
  // Shared memory that is never written to costs nothing, so a generous guess saves copying.
  let capacity = 16 + Math.ceil(1.2 * files.reduce((sum, { rows }) => sum + rows.expectedRows, 0));
  let lines = sharedArray(Uint32Array, capacity);
  let count = 0;

  const checkCells = (): void => {
    if (count * columns.size > LIMITS.cells)
      throw new UserError(`The table has too many cells: the limit is ${formatCount(LIMITS.cells)}.`);
  };
  const grow = (): void => {
    checkCells();
    capacity *= 2;
    const longer = sharedArray(Uint32Array, capacity);
    longer.set(lines);
    lines = longer;
    for (const column of columns.values()) {
      const values = sharedArray(Float64Array, capacity);
      values.set(column.values);
      column.values = values;
    }
  };

  files.forEach(({ name: fileName, rows }, file) => {
    const part = { name: fileName, start: count, end: count, warmUpEnd: count };
    let active: FilledColumn[] = [];
    let places: number[] = [];
    let known = -1;
    const bind = (): void => {
      const names = uniqueNames(rows.names);
      names.forEach((name, place) => {
        const format = columns.has(name) ? null : formatOf(name);
        if (!format) return;
        const values = sharedArray(Float64Array, capacity).fill(NaN, 0, count);
        columns.set(name, {
          name,
          place: file ? -1 : place,
          named: rows.names[place] !== '',
          builder: new ColumnBuilder(format),
          values,
        });
        checkColumns(columns.size);
        checkCells();
      });
      const placeOf = new Map(names.map((name, place) => [name, place]));
      active = [...columns.values()];
      places = active.map(({ name }) => placeOf.get(name) ?? LIMITS.columns);
      known = names.length;
    };
    bind();
    const accept: HandOver['accept'] = (later, linesBefore) => {
      // With a row on every line so far, the reader holds nothing over that could bear on the later ones.
      const unbroken =
        lines[count - 1] === linesBefore && linesBefore - lines[part.start] === count - 1 - part.start;
      if (!unbroken || later.understood !== understanding(rows) || later.columns.length !== active.length)
        return false;
      while (count + later.lines.length > capacity) grow();
      active.forEach(({ values, builder }, k) => values.set(builder.absorb(later.columns[k]), count));
      for (let k = 0; k < later.lines.length; k++) lines[count++] = linesBefore + later.lines[k];
      return true;
    };
    rows.read({
      handOver: file
        ? undefined
        : { formats: new Map(active.map(({ name, builder }) => [name, builder.format])), accept },
      cellsNeeded: places.reduce((most, place) => Math.max(most, place + 1), 0),
      row(cells, line) {
        if (rows.names.length !== known) bind();
        if (count === capacity) grow();
        for (let k = 0; k < active.length; k++)
          active[k].values[count] = active[k].builder.valueOf(cells[places[k]], line);
        lines[count++] = line;
      },
      note: (note) => notes.push(file ? { ...note, file } : note),
      warmUpEnds: () => (part.warmUpEnd = count),
    });
    if (count === part.start) throw new UserError(`${fileName} has a header but no rows of data.`);
    if (rows.names.length === 0) throw new UserError(`${fileName} is not tabular: its records are empty.`);
    parts.push({ ...part, end: count });
  });
  return {
    columns: [...columns.values()].map((column) => ({ ...column, values: column.values.subarray(0, count) })),
    lines: lines.subarray(0, count),
    files: parts,
    notes,
  };
}
