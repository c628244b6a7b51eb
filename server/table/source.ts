import type { Note } from '../contract/reports/notes';
import type { ReadingOptions } from '../contract/options/reading';
import type { DecimalMark } from './cells/numbers';
import type { Format } from './cells/format';

/** The user's options, and what is known of a file to predict from the file that was fitted. */
export interface Reading extends ReadingOptions {
  /** Holds where this file's cells leave the mark open. */
  usualDecimal?: DecimalMark;
  /** A row of empty cells is a row, even where a time column would tell the gap. */
  everyRow?: boolean;
}

/** Text that can be read through more than once. */
export interface TextSource {
  name: string;
  /** In bytes. */
  size: number;
  chunks(handOver?: HandOver): Iterable<string>;
}

/** The later rows of a file, as another thread read them. */
export interface LaterRows {
  /** Layout and names as JSON, to check that both threads understood the file alike. */
  understood: string;
  /** Counted from the first line of these rows, which is 1. */
  lines: Uint32Array;
  columns: { values: Float64Array; labels: string[]; examples: (string | number)[] }[];
}

/** Lets a source have the later half of its text read elsewhere. */
export interface HandOver {
  formats: Map<string, Format>;
  /** Called once all earlier lines are read. Unless it returns true, the source goes on with the text. */
  accept(rows: LaterRows, linesBefore: number): boolean;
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
  | { format: 'json' | 'json-lines'; path: string; patterns: JsonPattern[] };

/** Runs of blanks are made one space before tokenising, and no text holds a NUL. */
export const delimiterCharacters = {
  comma: ',',
  semicolon: ';',
  tab: '\t',
  pipe: '|',
  none: '\0',
  spaces: ' ',
};

export interface RowSink {
  /** Only this many of a row's first cells are looked at. */
  cellsNeeded?: number;
  handOver?: HandOver;
  row(cells: Cell[], line: number): void;
  note(note: Note): void;
  /** The rows so far were a sampler's warm-up. */
  warmUpEnds(line: number): void;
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
  read(sink: RowSink): void;
}

/** Text that is already in memory, such as an unsaved buffer. */
export function textSource(name: string, text: string, chunkLength = 2 ** 14): TextSource {
  function* chunks(): Generator<string> {
    for (let at = text.startsWith('\uFEFF') ? 1 : 0; at < text.length; at += chunkLength)
      yield text.slice(at, at + chunkLength);
  }
  return { name, size: text.length, chunks };
}
