import type { Note } from '../contract/reports/notes';
import type { RawColumn } from './formats/raw';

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
  /** In bytes. */
  size: number;
  /** Set if the text stands for the cells of a spreadsheet. */
  origin?: Origin;
  chunks(): Iterable<string>;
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

/** A place in each row, and the spelling in which its cells may be parsed in bulk. */
export interface PlainTarget {
  place: number;
  spelling: 'point' | 'comma' | 'iso' | 'other';
}

/** Rows on consecutive lines, parsed for each target as far as its spelling goes. */
export interface PlainLines {
  rows: number;
  valuesOf(target: number): Float64Array;
  /** The cells that were not in their spelling, whose values are NaN so far. */
  forEachLeftover(read: (target: number, row: number, cell: string) => void): void;
}

export interface RowSink {
  row(cells: Cell[], line: number): void;
  /** Takes rows in bulk from `scan`, if it has any, and returns their number. The targets are in order of place. */
  plainLines?(scan: (targets: PlainTarget[]) => PlainLines | null, firstLine: number): number;
  note(note: Note): void;
  /** The rows so far were a sampler's warm-up. */
  warmUpEnds(): void;
}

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
  sampler?: SamplerOutput;
  read(sink: TableSink): void;
}

/** Text that is already in memory, such as an unsaved buffer. */
export function textSource(name: string, text: string, chunkLength = 2 ** 14): TextSource {
  function* chunks(): Generator<string> {
    for (let at = text.startsWith('\uFEFF') ? 1 : 0; at < text.length; at += chunkLength)
      yield text.slice(at, at + chunkLength);
  }
  return { name, size: text.length, chunks };
}
