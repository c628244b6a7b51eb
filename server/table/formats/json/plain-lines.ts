// A log's records mostly differ only in their values, so one line shows how to parse the next ones in bulk.
import { visit } from 'jsonc-parser';
import { LIMITS } from '../../limits';
import { NEWLINE, utf8Bytes, utf8Text } from '../../utf8';
import type { PlainLines, PlainTarget } from '../../source';
import { scanLines } from '../scanner';
import { tryJson } from './parse';
import { cellOf, type Flattener } from './records';

/** What the lines share: the column of each value, and the text before, between and after the values. */
interface Template {
  places: number[];
  frames: string[];
}

/** Null unless each of the line's values has a column of its own already. */
function templateOf(line: string, flattener: Flattener): Template | null {
  // Python's NaN is a value like any other.
  const text = line.replace(/(?<=[:,[] ?)NaN(?=[,}\]])/g, '0');
  if (text.split(/[[{]/).length > LIMITS.nesting || tryJson(text) === undefined) return null;
  const places: number[] = [];
  const frames: string[] = [];
  let end = 0;
  visit(text, {
    // Such as Infinity, which would otherwise become part of a frame.
    onError: () => places.push(-1),
    onLiteralValue(_value, offset, length, _line, _character, path) {
      places.push(flattener.placeOf(path()));
      frames.push(text.slice(end, offset));
      end = offset + length;
    },
  });
  const distinct = places.length > 0 && !places.includes(-1) && new Set(places).size === places.length;
  return distinct ? { places, frames: [...frames, text.slice(end)] } : null;
}

/** Each frame after its length, as a 32-bit integer. */
function packed(frames: string[]): Uint8Array {
  const encoded = frames.map(utf8Bytes);
  const bytes = new Uint8Array(encoded.reduce((sum, { length }) => sum + 4 + length, 0));
  let at = 0;
  for (const frame of encoded) {
    new DataView(bytes.buffer).setUint32(at, frame.length, true);
    bytes.set(frame, at + 4);
    at += 4 + frame.length;
  }
  return bytes;
}

/** So many lines alike pay for their template. */
const WORTHWHILE_RUN = 20;

/** Returns a function that parses lines up to the first that is not laid out as those before it. */
export function plainLineScanner(
  flattener: Flattener,
): (lines: Uint8Array, targets: PlainTarget[]) => PlainLines | null {
  let known: { places: number[]; frames: Uint8Array } | undefined;
  let misses = 0;
  function scan(lines: Uint8Array, targets: PlainTarget[]): PlainLines | null {
    if (!known) return null;
    const spellings = new Map(targets.map(({ place, spelling }) => [place, spelling]));
    return scanLines(lines, {
      fields: known.places.map((place) => ({ place, spelling: spellings.get(place) })),
      shortestLine: known.frames.length - 4 * known.places.length - 3,
      constants: known.frames,
      scan: ({ scanJson }, textEnd, frames) => scanJson(textEnd, frames),
      cellOf: (text, quoted) =>
        quoted && !text.includes('\\') ? text : cellOf(tryJson(quoted ? `"${text}"` : text)),
    });
  }
  return (lines, targets) => {
    const alike = scan(lines, targets);
    if (alike && alike.rows >= WORTHWHILE_RUN) misses = 0;
    if (alike) return alike;
    misses++;
    // A template costs as much as many records, so where they keep differing, one is made ever more seldom.
    if (!Number.isInteger(Math.log2(misses))) return null;
    const template = templateOf(utf8Text(lines.subarray(0, lines.indexOf(NEWLINE))).trimEnd(), flattener);
    if (!template) return null;
    known = { places: template.places, frames: packed(template.frames) };
    return scan(lines, targets);
  };
}
