// Most lines of a large file are plain: laid out alike, with numbers, ISO times or labels in their cells.
// They are parsed without making a string of each cell, which is what takes a tokeniser's time.
import compiled from '../../statistics/numerics/compiled/plain-lines';
import { workspaceOf } from '../../statistics/numerics/webassembly';
import { slicerOf } from '../utf8';
import type { Cell, PlainLines, ScannedColumn, Spelling } from '../source';

/** numerics/assembly/plain-lines documents these. */
interface ScannerExports {
  prepare(text: number, fields: number, count: number, leftovers: number): void;
  scanDelimited(textEnd: number, delimiter: number, valuedPlace: number, lenient: boolean): number;
  scanJson(textEnd: number, frames: number): number;
  leftoverCount: { value: number };
  scannedTo: { value: number };
}

/** A cell of each line. One without a spelling is only checked. */
export interface Field {
  place: number;
  spelling?: Spelling;
}

export interface LineLayout {
  fields: Field[];
  /** In bytes. */
  shortestLine: number;
  /** Bytes that `scan` needs in the module's memory. */
  constants?: Uint8Array;
  scan(exports: ScannerExports, textEnd: number, constants: number): number;
  /** The cell that a text stands for, given without any quotes around it. */
  cellOf(text: string, quoted: boolean): Cell;
}

const SPELLINGS: Record<Spelling, number> = { point: 0, comma: 1, iso: 2, other: 3, label: 4, text: 5 };
const SKIPPED = -1;
/** The 32-bit words of the module's two records. */
const FIELD = { place: 0, spelling: 1, values: 2, unparsed: 3, words: 6 };
const LEFTOVER = { field: 0, row: 1, start: 2, end: 3, copies: 4, words: 5 };
/** The module reads up to this many bytes beyond either end of what it is given. */
const MARGIN = 16;
/** Longer text is one huge line, for which the workspace is not worth growing. */
const LONGEST_TEXT = 2 ** 22;
const QUOTE = '"'.charCodeAt(0);

const withWorkspace = workspaceOf<ScannerExports>(compiled);
const padded = (bytes: number): number => MARGIN * Math.ceil(bytes / MARGIN + 1);

function addLeftovers(
  columns: ScannedColumn[],
  words: Int32Array,
  lines: Uint8Array,
  layout: LineLayout,
): void {
  const slice = slicerOf(lines, words.length / LEFTOVER.words);
  for (let at = 0; at < words.length; at += LEFTOVER.words) {
    const start = words[at + LEFTOVER.start];
    columns[words[at + LEFTOVER.field]].leftovers.push({
      cell: layout.cellOf(slice(start, words[at + LEFTOVER.end]), lines[start - 1] === QUOTE),
      row: words[at + LEFTOVER.row],
      copies: words[at + LEFTOVER.copies],
      start,
    });
  }
}

/** Parses whole lines up to the first that is not plain; null if that is the first. The result is valid until the next call. */
export function scanLines(lines: Uint8Array, layout: LineLayout): PlainLines | null {
  if (lines.length > LONGEST_TEXT) return null;
  const { fields, constants = new Uint8Array() } = layout;
  const capacity = Math.ceil(lines.length / layout.shortestLine);
  const columnBytes = capacity * Float64Array.BYTES_PER_ELEMENT;
  const wanted = fields.filter(({ spelling }) => spelling).length;
  const fieldBytes = padded(4 * FIELD.words * fields.length);
  const givenBytes = fieldBytes + padded(constants.length) + padded(lines.length);
  const resultBytes = wanted * (columnBytes + 4 * LEFTOVER.words * capacity);
  return withWorkspace(givenBytes + resultBytes, ({ exports, allocate }) => {
    // Only the fields need zeroing, which for the rest would take as long as the scan.
    const words = allocate(Int32Array, FIELD.words * fields.length);
    const { buffer, byteOffset } = words;
    const constantsAt = byteOffset + fieldBytes;
    const textAt = constantsAt + padded(constants.length);
    const memory = new Uint8Array(buffer);
    memory.set(constants, constantsAt);
    memory.set(lines, textAt);
    let free = byteOffset + givenBytes;
    for (let k = 0; k < fields.length; k++) {
      const { place, spelling } = fields[k];
      words[FIELD.words * k + FIELD.place] = place;
      words[FIELD.words * k + FIELD.spelling] = spelling ? SPELLINGS[spelling] : SKIPPED;
      words[FIELD.words * k + FIELD.values] = free;
      if (spelling) free += columnBytes;
    }
    exports.prepare(textAt, byteOffset, fields.length, free);
    const rows = layout.scan(exports, textAt + lines.length, constantsAt);
    if (rows === 0) return null;
    const bytes = exports.scannedTo.value - textAt;
    const columns = fields.map(({ spelling }, k): ScannedColumn => ({
      values: new Float64Array(buffer, words[FIELD.words * k + FIELD.values], spelling ? rows : 0),
      parsed: rows - words[FIELD.words * k + FIELD.unparsed],
      leftovers: [],
    }));
    const leftovers = new Int32Array(buffer, free, LEFTOVER.words * exports.leftoverCount.value);
    addLeftovers(columns, leftovers, lines.subarray(0, bytes), layout);
    const byPlace: PlainLines['columns'] = [];
    fields.forEach(({ place }, k) => (byPlace[place] = columns[k]));
    return { rows, bytes, columns: byPlace };
  });
}
