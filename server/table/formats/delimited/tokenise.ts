import Papa from 'papaparse';
import { countLineBreaks } from '../../lines';
import { delimiterCharacters } from '../../source';

export type Delimiter = keyof typeof delimiterCharacters;

export interface Dialect {
  delimiter: Delimiter;
  /** Lines that start with #, % or // are comments. */
  comments: boolean;
}

export interface TokenSink {
  /** `unfinished` marks a last line without a line ending. */
  record(cells: string[], line: number, unfinished: boolean): void;
  comment(text: string, line: number): void;
}

/** A spreadsheet's error values start with # too. */
export const COMMENT_LINE = /^ *(?:#(?!N\/A|NA\b|DIV\/|VALUE!|REF!|NUM!|NAME\?|NULL!)|%|\/\/)([^\n]*)\n/gm;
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
export function tokenise(pieces: Iterable<string>, { delimiter, comments }: Dialect, sink: TokenSink): void {
  let line = 1;
  let open = '';
  let unfinished = false;

  const lineByLine = (text: string): void => {
    for (const each of text.split('\n').slice(0, -1))
      sink.record(cellsOfLine(each, delimiter), line++, unfinished);
    open = '';
  };
  const feed = (lines: string, strays = 0): void => {
    const text = open + prepared(lines, delimiter);
    const { data, errors, meta } = parse(text, delimiter, true);
    const quoted = text.includes('"');
    const firstLine = line;
    const sound = errors.find(({ code }) => code === 'InvalidQuotes')?.row ?? data.length;
    for (let i = 0; i < sound; i++) {
      sink.record(data[i], line++, unfinished);
      if (quoted) for (const cell of data[i]) line += countLineBreaks(cell);
    }
    open = text.slice(meta.cursor);
    const stray = errors.some(({ code }) => code === 'InvalidQuotes') || open.length > LONGEST_QUOTE;
    if (!stray) return;
    const [faulty, ...later] = text.split('\n').slice(line - firstLine);
    lineByLine(`${faulty}\n`);
    if (strays < MOST_STRAYS) feed(later.join('\n'), strays + 1);
    else lineByLine(later.join('\n'));
  };

  for (let piece of pieces) {
    unfinished = !piece.endsWith('\n');
    if (unfinished) piece += '\n';
    let from = 0;
    if (comments && (piece.includes('#') || piece.includes('%') || piece.includes('//'))) {
      for (const match of piece.matchAll(COMMENT_LINE)) {
        if (match.index > from) feed(piece.slice(from, match.index));
        from = match.index + match[0].length;
        if (open) open += match[0];
        else sink.comment(match[1], line++);
      }
    }
    feed(from ? piece.slice(from) : piece);
  }
  lineByLine(open);
}
