import { formatCount, plural } from '../contract/reports/wording';
import type { Note } from '../contract/reports/notes';
import { UserError } from '../contract/user-error';
import type { Span } from '../statistics/numerics/span';
import { LIMITS } from './limits';

/** The text in pieces that end at a line's end, with every line ending as "\n" and no NUL. Only the last may lack one. */
export function* wholeLines(chunks: Iterable<string>): Generator<string> {
  let rest = '';
  let afterReturn = false;
  for (let chunk of chunks) {
    if (chunk === '') continue;
    const endsInReturn = chunk.endsWith('\r');
    if (afterReturn && chunk.startsWith('\n')) chunk = chunk.slice(1);
    afterReturn = endsInReturn;
    if (chunk.includes('\0')) chunk = chunk.replaceAll('\0', '');
    if (chunk.includes('\r')) chunk = chunk.replace(/\r\n?/g, '\n');
    const end = chunk.lastIndexOf('\n') + 1;
    if (end) yield rest + chunk.slice(0, end);
    rest = end ? chunk.slice(end) : rest + chunk;
    if (rest.length > LIMITS.lineLength) throw new UserError('A line is longer than the limit of 64 MB.');
  }
  if (rest) yield rest;
}

export function countLineBreaks(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** The lines from `start` up to `end`, counted from 1, of text in pieces of whole lines. */
export function* linesWithin(pieces: Iterable<string>, { start, end }: Span): Generator<string> {
  let line = 1;
  for (const piece of pieces) {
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

const LINES_NAMED = 8;

/** The lines on which one kind of thing was found. */
export class LineTally {
  count = 0;
  private readonly lines: number[] = [];

  add(line: number): void {
    if (this.count < LINES_NAMED) this.lines.push(line);
    this.count++;
  }

  /** No note when nothing was found. `describe` gets the count with its noun, and the lines as a phrase. */
  notes(noun: string, describe: (counted: string, lines: string) => string): Note[] {
    if (this.count === 0) return [];
    const more = this.count > LINES_NAMED ? ` and ${formatCount(this.count - LINES_NAMED)} more` : '';
    const lines = `line${this.count > 1 ? 's' : ''} ${this.lines.join(', ')}${more}`;
    return [{ message: describe(plural(this.count, noun), lines), line: this.lines[0] }];
  }
}
