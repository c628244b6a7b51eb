import { formatCount, plural } from '../contract/reports/wording';
import type { Note } from '../contract/reports/notes';
import { UserError } from '../contract/user-error';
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

const HEAD = { lines: 2000, fewestLines: 40, characters: 2 ** 20 };

/** Enough whole lines from the start to tell how the file is written. */
export function headOf(chunks: Iterable<string>): string {
  let head = '';
  let lines = 0;
  for (const piece of wholeLines(chunks)) {
    head += piece;
    lines += countLineBreaks(piece);
    const enough = lines >= HEAD.lines || head.length > HEAD.characters * (lines >= HEAD.fewestLines ? 1 : 8);
    if (enough) break;
  }
  return head;
}

const LINES_NAMED = 8;

/** The lines on which one kind of thing was found. */
export class LineTally {
  count = 0;
  private readonly lines: number[] = [];

  add(line: number): void {
    if (this.count++ < LINES_NAMED) this.lines.push(line);
  }

  /** No note when nothing was found. `describe` gets the count with its noun, and the lines as a phrase. */
  notes(noun: string, describe: (counted: string, lines: string) => string): Note[] {
    if (this.count === 0) return [];
    const more = this.count > LINES_NAMED ? ` and ${formatCount(this.count - LINES_NAMED)} more` : '';
    const lines = `line${this.count > 1 ? 's' : ''} ${this.lines.join(', ')}${more}`;
    return [{ message: describe(plural(this.count, noun), lines), line: this.lines[0] }];
  }
}
