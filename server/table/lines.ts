import type { Span } from '../statistics/numerics/span';
import { checkLineLength, LIMITS } from './limits';
import type { TextSource } from './source';
import { LAST_ASCII, NEWLINE, RETURN, utf8Text } from './utf8';

/** Small enough for a piece's cells to die young, which costs the collector nothing. */
const PIECE_BYTES = 2 ** 14;

/** The text as it is written, in pieces that end anywhere. */
export function* chunksOf(source: TextSource): Generator<string> {
  const streaming = new TextDecoder('utf-8', { ignoreBOM: true });
  for (const block of source.blocks()) {
    for (let at = 0; at < block.length; at += PIECE_BYTES) {
      const bytes = block.subarray(at, at + PIECE_BYTES);
      // Node decodes far faster when it need not carry half a character over.
      yield streaming.decode(bytes, { stream: bytes.at(-1)! > LAST_ASCII });
    }
  }
}

/** A return that comes last may be half of a line ending, unless it is `final`. */
function endsLine(bytes: Uint8Array, at: number, final: boolean): boolean {
  return (
    bytes[at] === NEWLINE ||
    (bytes[at] === RETURN && bytes[at + 1] !== NEWLINE && (final || at + 1 < bytes.length))
  );
}

/** The end of the last whole line, or 0. */
function lastLineEnd(bytes: Uint8Array): number {
  let end = bytes.length;
  while (end > 0 && !endsLine(bytes, end - 1, false)) end--;
  return end;
}

/** The work for each column is done once a block, so a block of long lines is made larger. */
const BLOCK = { fewestLines: 50, mostBytes: 3 * 2 ** 20 };

/** The text in blocks that end at a line's end. Only the last may lack one. Each is overwritten by the next. */
function* lineBlocks(source: TextSource): Generator<Uint8Array> {
  let buffer = new Uint8Array();
  let held = buffer;
  let enough = 0;
  for (const block of source.blocks()) {
    if (held.length + block.length > buffer.length) {
      buffer = new Uint8Array(2 * (held.length + block.length));
      buffer.set(held);
    }
    buffer.set(block, held.length);
    held = buffer.subarray(0, held.length + block.length);
    if (held.length > LIMITS.lineLength) checkLineLength(firstLines(held, 1).length);
    const end = held.length >= enough && lastLineEnd(block) > 0 ? lastLineEnd(held) : 0;
    if (end === 0) continue;
    enough = Math.min(BLOCK.fewestLines * firstLines(held, 1).length, BLOCK.mostBytes);
    yield held.subarray(0, end);
    held = buffer.copyWithin(0, end, held.length).subarray(0, held.length - end);
  }
  const end = lastLineEnd(held);
  yield held.subarray(0, end);
  yield held.subarray(end);
}

/** The first whole lines that make up so many bytes. */
function firstLines(block: Uint8Array, bytes: number): Uint8Array {
  let end = Math.min(bytes, block.length);
  while (end < block.length && !endsLine(block, end - 1, true)) end++;
  return block.subarray(0, end);
}

function tidyText(lines: Uint8Array): string {
  const text = utf8Text(lines).replaceAll('\0', '');
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Takes lines in bulk from the start of these, and returns their bytes. */
export type Shortcut = (lines: Uint8Array) => number;

/** The first offer to a shortcut, and the first after it has stopped short. A run of such lines may end soon. */
const FIRST_OFFER_BYTES = 2 ** 12;
/** A shortcut that takes less than this has not paid for its call. */
const WORTHWHILE_BYTES = 2 ** 9;

/**
 * The text in pieces that end at a line's end, with every line ending as "\n" and no NUL. Only the last may lack one.
 * The lines that `shortcut` takes are left out. It is offered more while it takes all, and less often while it fails.
 */
export function* wholeLines(source: TextSource, shortcut?: Shortcut): Generator<string> {
  let offer = FIRST_OFFER_BYTES;
  let piece = shortcut ? WORTHWHILE_BYTES : PIECE_BYTES;
  for (let block of lineBlocks(source)) {
    while (block.length > 0) {
      const offered = firstLines(block, offer);
      const taken = shortcut && offered.at(-1) === NEWLINE ? shortcut(offered) : 0;
      block = block.subarray(taken);
      if (taken >= WORTHWHILE_BYTES) piece = 1;
      offer = taken === offered.length ? Math.min(2 * offer, LIMITS.lineLength) : FIRST_OFFER_BYTES;
      if (taken === offered.length) continue;
      const lines = firstLines(block, piece);
      const text = tidyText(lines);
      if (text) yield text;
      block = block.subarray(lines.length);
      piece = Math.min(2 * lines.length, PIECE_BYTES);
    }
  }
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

const HEADER_LINES = 10;

/** How many rows the whole text has, if it has as many to a line as its head. Far quicker than reading them. */
export function rowsByLineCount(source: TextSource, head: string, headRows: number): number {
  let lines = 0;
  for (const block of source.blocks())
    for (let at = block.indexOf(NEWLINE); at >= 0; at = block.indexOf(NEWLINE, at + 1)) lines++;
  const headLines = countLineBreaks(head);
  // A header is not repeated, but blank lines and remarks among the rows may be.
  const rowsPerLine = headLines - headRows > HEADER_LINES ? headRows / headLines : 1;
  return Math.floor((lines - HEADER_LINES) * rowsPerLine);
}

/** As `wholeLines`, from `start` up to `end`, counted from 1. A shortcut cannot be told where to end. */
export function* linesWithin(
  source: TextSource,
  { start, end }: Span,
  shortcut?: Shortcut,
): Generator<string> {
  let line = 1;
  const bulk =
    end === Infinity && shortcut ? (lines: Uint8Array) => (line >= start ? shortcut(lines) : 0) : undefined;
  for (const piece of wholeLines(source, bulk)) {
    if (line >= start && end === Infinity) {
      yield piece;
      continue;
    }
    const lines = piece.split(/(?<=\n)/);
    const kept = lines.slice(Math.max(0, start - line), Math.max(0, end - line)).join('');
    if (kept) yield kept;
    line += lines.length;
    if (line >= end) return;
  }
}

/** Very wide files get fewer lines, but enough to tell names from values. */
const HEAD = { lines: 2000, fewestLines: 150, characters: 2 ** 18, mostCharacters: 2 ** 23 };

/** Enough whole lines from the start to tell how the file is written. */
export function headOf(pieces: Iterable<string>): string {
  let head = '';
  let lines = 0;
  for (const piece of pieces) {
    head += piece;
    lines += countLineBreaks(piece);
    const longest = lines >= HEAD.fewestLines ? HEAD.characters : HEAD.mostCharacters;
    if (lines >= HEAD.lines || head.length > longest) break;
  }
  return head;
}
