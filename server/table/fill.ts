import type { Note } from '../contract/reports/notes';
import { UserError } from '../contract/user-error';
import { ColumnBuilder } from './cells/column-builder';
import type { Format } from './cells/format';
import type { RawColumn } from './formats/raw';
import { checkCells, checkColumns, LIMITS } from './limits';
import type { Cell, PlainLines, PlainTarget, RowSource, TableSink } from './source';
import { type FilePart, sharedArray } from './table';
import { uniqueNamer } from './unique-names';

export interface OpenFile {
  name: string;
  rows: RowSource;
}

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

/** Shared memory that is never written to costs nothing, so a generous guess saves copying. */
const SPARE_ROOM = 1.2;

/** The columns of all files, matched by name, as they grow. */
class Store {
  readonly columns = new Map<string, FilledColumn>();
  lines: Uint32Array;
  rows = 0;

  constructor(expectedRows: number) {
    this.lines = sharedArray(Uint32Array, 16 + Math.min(LIMITS.rows, Math.ceil(SPARE_ROOM * expectedRows)));
  }

  add(column: Omit<FilledColumn, 'values'>): void {
    checkColumns(this.columns.size + 1);
    checkCells(this.rows, this.columns.size + 1);
    const values = sharedArray(Float64Array, this.lines.length).fill(NaN, 0, this.rows);
    this.columns.set(column.name, { ...column, values });
  }

  /** Adds rows that stand on consecutive lines, and returns the first. Their values are still to be set. */
  addRows(count: number, firstLine: number): number {
    this.makeRoom(count);
    const { lines, rows: start } = this;
    for (let k = 0; k < count; k++) lines[start + k] = firstLine + k;
    this.rows += count;
    return start;
  }

  private makeRoom(rows: number): void {
    checkCells(this.rows + rows, this.columns.size);
    if (this.rows + rows <= this.lines.length) return;
    const lines = sharedArray(Uint32Array, 2 * (this.rows + rows));
    lines.set(this.lines);
    this.lines = lines;
    for (const column of this.columns.values()) {
      const values = sharedArray(Float64Array, lines.length);
      values.set(column.values);
      column.values = values;
    }
  }
}

/** Takes in the rows of one file. */
class FileSink implements TableSink {
  readonly notes: Note[] = [];
  readonly part: FilePart;
  private readonly uniqueName = uniqueNamer();
  /** The column that each cell of a row goes to. */
  private readonly targets: { column: FilledColumn; place: number }[] = [];
  private namesKnown = 0;

  constructor(
    private readonly store: Store,
    private readonly file: OpenFile & { index: number; alone: boolean },
    private readonly formatOf: (name: string) => Format | null,
  ) {
    this.part = { name: file.name, start: store.rows, end: store.rows, warmUpEnd: store.rows };
    this.bindNewNames();
  }

  private bindNewNames(): void {
    const { store, file } = this;
    const { names } = file.rows;
    for (let place = this.namesKnown; place < names.length; place++) {
      const name = this.uniqueName(names[place], place);
      const format = this.formatOf(name);
      if (!format) continue;
      if (!store.columns.has(name)) {
        const builder = new ColumnBuilder(format);
        store.add({ name, place: file.index ? -1 : place, named: names[place] !== '', builder });
      }
      const column = store.columns.get(name)!;
      column.values.fill(NaN, this.part.start, store.rows);
      this.targets.push({ column, place });
    }
    this.namesKnown = names.length;
  }

  row(cells: Cell[], line: number): void {
    const { store, targets } = this;
    if (this.file.rows.names.length !== this.namesKnown) this.bindNewNames();
    const row = store.addRows(1, line);
    for (let k = 0; k < targets.length; k++) {
      const { column, place } = targets[k];
      column.values[row] = column.builder.valueOf(cells[place], line);
    }
  }

  plainLines(scan: (targets: PlainTarget[]) => PlainLines | null, firstLine: number): PlainLines | null {
    const { store, targets } = this;
    const scanned = scan(targets.map(({ column, place }) => ({ place, spelling: column.builder.spelling })));
    if (!scanned) return null;
    const start = store.addRows(scanned.rows, firstLine);
    for (const { column, place } of targets) {
      const cells = scanned.columns[place];
      if (cells) column.values.set(column.builder.completed(cells, firstLine), start);
      else column.values.fill(NaN, start, store.rows);
    }
    return scanned;
  }

  columns(columns: RawColumn[], rows: number): void {
    const start = this.store.addRows(rows, 1);
    for (const { column, place } of this.targets) {
      const values = column.builder.valuesOf(columns[place]);
      if (this.file.alone) column.values = values;
      else column.values.set(values, start);
    }
  }

  readonly note = (note: Note): void => {
    this.notes.push(this.file.index ? { ...note, file: this.file.index } : note);
  };

  warmUpEnds(): void {
    this.part.warmUpEnd = this.store.rows;
  }

  /** The columns that this file lacks are missing in its rows. */
  finish(): void {
    const { store, part, file } = this;
    const { sampler } = file.rows;
    part.end = store.rows;
    part.method = sampler?.method;
    // A run that does not adapt, or has not finished doing so, marks no end of its warm-up.
    if (sampler && part.warmUpEnd === part.start)
      part.warmUpEnd = Math.min(part.end, part.start + sampler.leadingRows);
    if (part.end === part.start) throw new UserError(`${file.name} has a header but no rows of data.`);
    if (this.namesKnown === 0) throw new UserError(`${file.name} is not tabular: its records are empty.`);
    const own = new Set(this.targets.map(({ column }) => column));
    for (const column of store.columns.values())
      if (!own.has(column)) column.values.fill(NaN, part.start, part.end);
  }
}

/** A file that may be too long is counted first, and not refused only after gigabytes of it have been read. */
function refuseEarly({ expectedRows, countRows }: RowSource, { rows, columns }: Store): void {
  const most = Math.min(LIMITS.rows, LIMITS.cells / columns.size);
  if (countRows && rows + SPARE_ROOM * expectedRows > most) checkCells(rows + countRows(), columns.size);
}

/** Streams the rows of all files into typed columns, matched by name. `formatOf` is null for a column to skip. */
export function fillColumns(files: OpenFile[], formatOf: (name: string) => Format | null): Filled {
  const store = new Store(files.reduce((sum, { rows }) => sum + rows.expectedRows, 0));
  const sinks = files.map((file, index) => {
    const sink = new FileSink(store, { ...file, index, alone: files.length === 1 }, formatOf);
    refuseEarly(file.rows, store);
    file.rows.read(sink);
    sink.finish();
    return sink;
  });
  return {
    columns: [...store.columns.values()].map((column) => ({
      ...column,
      values: column.values.subarray(0, store.rows),
    })),
    lines: store.lines.subarray(0, store.rows),
    files: sinks.map(({ part }) => part),
    notes: sinks.flatMap(({ notes }) => notes),
  };
}
