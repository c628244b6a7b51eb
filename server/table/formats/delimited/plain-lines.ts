// Most of a large file is plain: no quotes, the usual number of cells, and numbers or ISO times in them.
// Such lines are parsed without making a string of each cell, which is what takes a tokeniser's time.
import compiled from '../../../statistics/numerics/compiled/plain-lines';
import { workspaceOf } from '../../../statistics/numerics/webassembly';
import type { PlainLines, PlainTarget } from '../../source';

/** The functions of numerics/assembly/plain-lines.ts, which documents them. */
interface ScannerExports {
  scan(
    text: number,
    length: number,
    delimiter: number,
    width: number,
    numeric: number,
    kinds: number,
    values: number,
    capacity: number,
    left: number,
  ): number;
  leftovers(): number;
}

const KINDS = { point: 1, comma: 2, iso: 3, other: 4 };
/** Longer text is one huge line, for which the workspace is not worth growing. */
const LONGEST_TEXT = 2 ** 22;
const LEFTOVER_FIELDS = 4;
/** The scanner reads 16 bytes at a time, and writes its leftovers so. */
const BLOCK = 16;

const withWorkspace = workspaceOf<ScannerExports>(compiled);
const encoder = new TextEncoder();
const blocks = (bytes: number): number => BLOCK * Math.ceil(bytes / BLOCK + 1);

/**
 * Parses whole lines, if all are plain, and otherwise returns null. `numeric` is the place of a cell that starts
 * like a number in every row of data. The result is valid until the next call.
 */
export function scanPlainLines(
  text: string,
  { delimiter, width, numeric }: { delimiter: string; width: number; numeric: number },
  targets: PlainTarget[],
): PlainLines | null {
  const { length } = text;
  if (length > LONGEST_TEXT) return null;
  const capacity = Math.ceil(length / width);
  const cells = capacity * targets.length;
  const valueBytes = blocks(cells * Float64Array.BYTES_PER_ELEMENT);
  const leftBytes = cells * LEFTOVER_FIELDS * Uint32Array.BYTES_PER_ELEMENT;
  return withWorkspace(blocks(width) + blocks(length) + valueBytes + leftBytes, ({ exports, allocate }) => {
    // Only the kinds need zeroing, which for the rest would take as long as the scan.
    const kinds = allocate(Uint8Array, width);
    const { buffer, byteOffset } = kinds;
    const textAt = byteOffset + blocks(width);
    const valuesAt = textAt + blocks(length);
    const leftAt = valuesAt + valueBytes;
    // Outside ASCII, offsets in bytes are not offsets in the text.
    if (encoder.encodeInto(text, new Uint8Array(buffer, textAt, length)).read < length) return null;
    for (const { place, spelling } of targets) kinds[place] = KINDS[spelling];
    const code = delimiter.charCodeAt(0);
    const rows = exports.scan(textAt, length, code, width, numeric, byteOffset, valuesAt, capacity, leftAt);
    if (rows === 0) return null;
    const left = new Uint32Array(buffer, leftAt, LEFTOVER_FIELDS * exports.leftovers());
    return {
      rows,
      valuesOf: (target) => new Float64Array(buffer, valuesAt + 8 * target * capacity, rows),
      forEachLeftover(read) {
        for (let at = 0; at < left.length; at += LEFTOVER_FIELDS)
          read(left[at], left[at + 1], text.slice(left[at + 2], left[at + 3]));
      },
    };
  });
}
