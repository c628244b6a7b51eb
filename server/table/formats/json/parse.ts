import { type ParseError, parse as parseLeniently, printParseErrorCode } from 'jsonc-parser';
import { UserError } from '../../../contract/user-error';
import { checkNesting } from '../../limits';
import { countLineBreaks } from '../../lines';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

export const isObject = (value: Json | undefined): value is JsonObject =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Python writes NaN and Infinity, which JSON lacks. They become text, to be dealt with as in any other file. */
export function quoteNonFinite(text: string): string {
  return text.replace(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|(-?\b(?:NaN|Infinity)\b)/g, (match, word?: string) =>
    word ? `"${word}"` : match,
  );
}

/** Undefined where the text is not JSON. */
export function tryJson(text: string): Json | undefined {
  try {
    return JSON.parse(text.includes('NaN') || text.includes('Infinity') ? quoteNonFinite(text) : text);
  } catch {
    return undefined;
  }
}

/** Allows comments and trailing commas, and names the line of any other fault. The text starts on `firstLine`. */
export function parseJson(text: string, firstLine: number): Json {
  const strict = tryJson(text);
  if (strict !== undefined) return strict;
  const errors: ParseError[] = [];
  const repaired = quoteNonFinite(text);
  const value: Json = parseLeniently(repaired, errors, { allowTrailingComma: true });
  if (errors.length === 0) return value;
  const { offset, error } = errors[0];
  const line = firstLine + countLineBreaks(repaired.slice(0, offset));
  const cause =
    offset >= repaired.trimEnd().length
      ? 'it ends too early, as if cut off'
      : printParseErrorCode(error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase();
  throw new UserError(`The JSON is not valid on line ${line}: ${cause}.`, { line });
}

const [QUOTE, BACKSLASH, SPACE, NEWLINE, COLON, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] =
  Array.from('"\\ \n:,[]{}', (character) => character.charCodeAt(0));

/** Follows brackets and strings across chunks, to refuse deep nesting and to find where a long array can be cut. */
export class BracketScanner {
  line = 1;
  /** The first line of each element of the outermost array, since this list was last emptied. */
  readonly elementLines: number[] = [];
  /** The most keys that one object has, counting repeated ones. */
  mostKeys = 0;
  private readonly keys: number[] = [];
  private depth = 0;
  private inString = false;
  private escaped = false;
  private awaitsElement = false;

  /** Returns the offset of the chunk's last comma between outermost elements, or −1. */
  scan(chunk: string): number {
    let lastComma = -1;
    for (let at = 0; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (this.inString) {
        if (code === QUOTE && !this.escaped) this.inString = false;
        this.escaped = code === BACKSLASH && !this.escaped;
      } else if (code <= SPACE) {
        if (code === NEWLINE) this.line++;
      } else {
        if (this.awaitsElement) this.elementLines.push(this.line);
        this.awaitsElement = false;
        if (code === QUOTE) this.inString = true;
        else if (code === OPEN_LIST || code === OPEN_OBJECT) {
          this.depth++;
          checkNesting(this.depth, this.line);
          this.keys[this.depth] = 0;
          this.awaitsElement = this.depth === 1;
        } else if (code === CLOSE_LIST || code === CLOSE_OBJECT) this.depth--;
        else if (code === COLON && this.depth > 0) {
          this.keys[this.depth]++;
          this.mostKeys = Math.max(this.mostKeys, this.keys[this.depth]);
        } else if (code === COMMA && this.depth === 1) {
          lastComma = at;
          this.awaitsElement = true;
        }
      }
    }
    return lastComma;
  }
}
