import { sum } from 'd3-array';
import Papa from 'papaparse';
import { countLineBreaks, type Shortcut } from '../../lines';
import { delimiterCharacters, type PlainLines } from '../../source';

export type Delimiter = keyof typeof delimiterCharacters;

export interface Dialect {
  delimiter: Delimiter;
  /** A line that starts with one of these is a comment. */
  comments: string[];
}

export interface TokenSink {
  /** `lines` is how many the record spans. `unfinished` marks a last line without a line ending. */
  record(cells: string[], line: number, lines: number, unfinished: boolean): void;
  comment(text: string, line: number): void;
  /** Is offered whole lines before they are tokenised, and returns those that it took from their start. */
  shortcut?(lines: Uint8Array, firstLine: number): PlainLines | null;
}

/** A spreadsheet's error values start with # too. */
const NO_ERROR_VALUE = String.raw`(?!#(?:N/A|NA\b|DIV/|VALUE!|REF!|NUM!|NAME\?|NULL!))`;

export const commentPattern = (marks: string[]): RegExp =>
  new RegExp(`^ *${NO_ERROR_VALUE}(?:${marks.join('|') || '(?!)'})([^\\n]*)\\n`, 'gm');

/** A quote that stays open for this long was a stray one. */
const LONGEST_QUOTE = 2 ** 20;
/** Each stray quote costs a pass over the rest of its piece. After this many, no cell there may span lines. */
const MOST_STRAYS = 10;

function parse(text: string, delimiter: Delimiter, quotes: boolean): Papa.ParseResult<string[]> {
  const parser = new Papa.Parser({
    delimiter: delimiterCharacters[delimiter],
    newline: '\n',
    fastMode: !quotes,
  });
  return parser.parse(text, 0, true);
}

function prepared(text: string, delimiter: Delimiter): string {
  return delimiter === 'spaces'
    ? text
        .replace(/[ \t]+/g, ' ')
        .replace(/ ?\n ?/g, '\n')
        .replace(/^ /, '')
    : text;
}

/** The cells of one line. If its quotes do not pair up, they are taken as plain characters. */
export function cellsOfLine(line: string, delimiter: Delimiter): string[] {
  const text = prepared(`${line}\n`, delimiter);
  const { data, errors } = parse(text, delimiter, true);
  return data.length === 1 && errors.length === 0 ? data[0] : parse(text, delimiter, false).data[0];
}

/** The records that start in this text, the last one possibly cut short. */
export function recordsOf(text: string, delimiter: Delimiter): string[][] {
  const config = { delimiter: delimiterCharacters[delimiter], newline: '\n' } as const;
  return new Papa.Parser(config).parse(prepared(text, delimiter), 0, false).data;
}

/** Feeds pieces of whole lines to Papa Parse, and keeps count of the lines, which it does not. */
export function tokenise(
  piecesOf: (shortcut: Shortcut) => Iterable<string>,
  { delimiter, comments }: Dialect,
  firstLine: number,
  sink: TokenSink,
): void {
  const commentLine = commentPattern(comments);
  let line = firstLine;
  let open = '';
  let unfinished = false;

  const pass = (cells: string[], lines: number): void => {
    sink.record(cells, line, lines, unfinished);
    line += lines;
  };
  const lineByLine = (text: string): void => {
    for (const each of text.split('\n').slice(0, -1)) pass(cellsOfLine(each, delimiter), 1);
    open = '';
  };
  const feed = (lines: string, strays = 0): void => {
    const text = open + prepared(lines, delimiter);
    const quoted = text.includes('"');
    const { data, errors, meta } = parse(text, delimiter, quoted);
    const startLine = line;
    const sound = errors.find(({ code }) => code === 'InvalidQuotes')?.row ?? data.length;
    for (let i = 0; i < sound; i++) pass(data[i], quoted ? 1 + sum(data[i], countLineBreaks) : 1);
    open = text.slice(meta.cursor);
    const stray = errors.some(({ code }) => code === 'InvalidQuotes') || open.length > LONGEST_QUOTE;
    if (!stray) return;
    const [faulty, ...later] = text.split('\n').slice(line - startLine);
    lineByLine(`${faulty}\n`);
    if (strays < MOST_STRAYS) feed(later.join('\n'), strays + 1);
    else lineByLine(later.join('\n'));
  };

  const shortcut: Shortcut = (lines) => {
    const taken = open ? null : sink.shortcut?.(lines, line);
    line += taken?.rows ?? 0;
    return taken?.bytes ?? 0;
  };

  for (let piece of piecesOf(shortcut)) {
    unfinished = !piece.endsWith('\n');
    if (unfinished) piece += '\n';
    let from = 0;
    if (comments.some((mark) => piece.includes(mark))) {
      for (const match of piece.matchAll(commentLine)) {
        if (match.index > from) feed(piece.slice(from, match.index));
        from = match.index + match[0].length;
        if (open) open += match[0];
        else {
          sink.comment(match[1], line);
          line++;
        }
      }
    }
    feed(from ? piece.slice(from) : piece);
  }
  lineByLine(open);
}
