import type { Note } from '../contract/reports/notes';
import { formatCount, plural } from '../contract/reports/wording';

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
