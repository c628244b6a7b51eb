import type { Note } from '../contract/reports/notes';
import type { RawColumn } from './formats/raw';
import { utf8Bytes } from './utf8';

/** How many of a file's first rows are looked at to tell its columns' formats. */
export const SAMPLE_ROWS = 2000;

/** The binary file that a table came from. */
export interface Origin {
  /** As users know it: "Parquet". */
  format: string;
  /** The sheets or arrays in the file, if it can hold several, and the one that was read. */
  tables?: string[];
  table?: string;
}

/** Text that can be read through more than once. */
export interface TextSource {
  name: string;
  /** In bytes, or in characters if the text is in memory. */
  size: number;
  /** Set if the text stands for the cells of a spreadsheet. */
  origin?: Origin;
  /** Valid UTF-8, cut anywhere. Each block may be overwritten by the next. */
  blocks(): Iterable<Uint8Array>;
}

/** Text as in the file, or a number that JSON has already typed. Nothing at all is missing. */
export type Cell = string | number | undefined;

/** A place in a JSON document, in which null matches any key or index. */
export type JsonPattern = (string | number | null)[];

/** How the text is laid out, which is enough to find the column at a position in it. */
export type Layout =
  | {
      format: 'delimited';
      delimiter: keyof typeof delimiterCharacters;
      headerLine: number;
      headerShift: number;
    }
  | { format: 'json' | 'json-lines'; path: string; patterns: JsonPattern[] }
  | { format: 'raw'; origin: Origin };

/** Runs of blanks are made one space before tokenising, and no text holds a NUL. */
export const delimiterCharacters = {
  comma: ',',
  semicolon: ';',
  tab: '\t',
  pipe: '|',
  none: '\0',
  spaces: ' ',
};

/**
 * How a column's cells are parsed in bulk: as numbers with this decimal mark, as ISO times, not at all, once for each
 * label, or only as far as to see that there is text.
 */
export type Spelling = 'point' | 'comma' | 'iso' | 'other' | 'label' | 'text';

export interface PlainTarget {
  place: number;
  spelling: Spelling;
}

export interface ScannedColumn {
  /** NaN for a cell that is missing or left over. For a label, the row that it is left over in, or −1 for mere text. */
  values: Float64Array;
  /** How many of the values are numbers or times. */
  parsed: number;
  /** The cells that are not in their spelling, and the labels. `start` counts bytes. */
  leftovers: { cell: Cell; row: number; copies: number; start: number }[];
}

/** Rows on consecutive lines. */
export interface PlainLines {
  rows: number;
  bytes: number;
  /** By place. The rows have no cell at a target's place that is absent here. */
  columns: (ScannedColumn | undefined)[];
}

export interface RowSink {
  row(cells: Cell[], line: number): void;
  /** Takes rows in bulk from `scan`, and returns what it gave. */
  plainLines?(scan: (targets: PlainTarget[]) => PlainLines | null, firstLine: number): PlainLines | null;
  note(note: Note): void;
  /** The rows so far were a sampler's warm-up. */
  warmUpEnds(): void;
}

export const rowsOnly = (row: RowSink['row']): RowSink => ({ row, note() {}, warmUpEnds() {} });

export interface TableSink extends RowSink {
  /** All rows at once, from a format that stores whole columns. */
  columns(columns: RawColumn[], rows: number): void;
}

/** What the header of a sampler's output says of its rows. */
export interface SamplerOutput {
  method: 'sampler' | 'optimiser' | 'approximation';
  /** The first rows, which are no draws: a saved warm-up, or the mean of an approximation. */
  leadingRows: number;
}

/** The rows of one file, before their cells are understood. */
export interface RowSource {
  /** Empty where a column has no name. In JSON it grows as new keys turn up. */
  names: string[];
  layout: Layout;
  /** The first rows. */
  sample: Cell[][];
  /** About how many rows there are. */
  expectedRows: number;
  /** A closer figure, which takes a pass over the file. */
  countRows?(): number;
  sampler?: SamplerOutput;
  read(sink: TableSink): void;
}

/** Text that is already in memory, such as an unsaved buffer. */
export function textSource(name: string, text: string, blockBytes = 2 ** 18): TextSource {
  let bytes: Uint8Array | undefined;
  function* blocks(): Generator<Uint8Array> {
    // A hover opens the source and need not read it.
    bytes ??= utf8Bytes(text.replace(/^\uFEFF/, ''));
    for (let at = 0; at < bytes.length; at += blockBytes) yield bytes.subarray(at, at + blockBytes);
  }
  return { name, size: text.length, blocks };
}
