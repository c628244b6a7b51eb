import { mode } from 'd3-array';
import type { ReadingOptions } from '../../../contract/options/reading';
import type { Note } from '../../../contract/reports/notes';
import { looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { delimiterCharacters } from '../../source';
import { COMMENT_LINE, type Delimiter, type Dialect, tokenise } from './tokenise';
import { unitOf } from '../../cells/numbers';

/** A line of the file's head that is not blank. */
export interface HeadRecord {
  cells: string[];
  line: number;
}

export interface Head {
  records: HeadRecord[];
  comments: { text: string; line: number }[];
  /** The usual number of cells. */
  width: number;
}

export function tokeniseHead(text: string, dialect: Dialect): Head {
  const records: Head['records'] = [];
  const comments: Head['comments'] = [];
  tokenise([text], dialect, {
    record(cells, line) {
      if ((cells.length > 1 || cells[0].trim()) && !(line === 1 && SEPARATOR_LINE.test(text)))
        records.push({ cells: cells.map(tidy), line });
    },
    comment: (text, line) => comments.push({ text, line }),
  });
  const widths = bodyOf(records).map(({ cells }) => cells.length);
  return { records, comments, width: widths.length ? mode(widths.sort((a, b) => b - a)) : 0 };
}

/** Records from all over the head, but not from its start, where titles and names are. */
export function bodyOf(records: HeadRecord[]): HeadRecord[] {
  const later = records.slice(records.length > 2 ? Math.ceil(records.length / 4) : records.length - 1);
  const stride = Math.ceil(later.length / 60);
  return later.filter((_, i) => i % stride === 0);
}

/** Excel's way of naming the delimiter. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t]*\n/i;
const LINES_TRIED = 400;
const CELLS_TRIED = 30;

/** Rows of one width, whose cells are values, make a good reading. */
function plausibility({ records, width }: Head, delimiter: Delimiter): number {
  if (width < 2 && delimiter !== 'none') return 0;
  const body = bodyOf(records);
  const cells = body.flatMap((record) => record.cells.slice(0, CELLS_TRIED));
  const values = cells.filter((cell) => marksMissing(cell) || looksLikeValue(cell) || unitOf(cell)).length;
  const even = body.filter((record) => record.cells.length === width).length / body.length;
  return (
    (0.25 + 0.75 * even) * (0.5 + values / cells.length) * (delimiter === 'spaces' && values === 0 ? 0 : 1)
  );
}

/** "1,5" on every line is one column with decimal commas, or two columns of whole numbers. */
function commaOrOneColumn({ records }: Head): { delimiter: Delimiter; notes: Note[] } {
  const body = bodyOf(records).map(({ cells }) => cells);
  const [first] = records;
  const named = !looksLikeValue(first.cells[0]);
  if (named) return { delimiter: first.cells.length > 1 ? 'comma' : 'none', notes: [] };
  if (body.some((cells) => cells.length === 1 || /^0\d/.test(cells[1]) || cells[0] === '-0'))
    return { delimiter: 'none', notes: [] };
  const message =
    'The commas were read as delimiters between two columns, but they could be decimal commas in one.';
  const choices = [
    {
      label: 'Read one column with decimal commas',
      options: { delimiter: 'none', decimal: 'comma' } as const,
    },
  ];
  return { delimiter: 'comma', notes: [{ message, line: first.line, choices }] };
}

export function guessDialect(head: string, options: ReadingOptions): { dialect: Dialect; notes: Note[] } {
  const lines = head.split('\n');
  // When the rows themselves start with #, it belongs to an id or a colour.
  const marked = (line: string): boolean => /^#\w+[,;\t|]/.test(line);
  const comments = lines.filter(marked).length < 0.5 * lines.length || lines.length < 4;
  const delimiters = Object.keys(delimiterCharacters) as Delimiter[];
  const declared = delimiters.find((name) => delimiterCharacters[name] === SEPARATOR_LINE.exec(head)?.[1]);
  const given = options.delimiter ?? declared;
  if (given) return { dialect: { delimiter: given, comments }, notes: [] };

  const text = (comments ? head.replace(COMMENT_LINE, '\n') : head)
    .split('\n')
    .filter((line, i) => line || i < LINES_TRIED)
    .slice(0, 2 * LINES_TRIED)
    .join('\n');
  const trials = delimiters
    .filter((name) => name === 'none' || text.includes(delimiterCharacters[name]))
    .map((delimiter) => {
      const tokens = tokeniseHead(text, { delimiter, comments });
      return { delimiter, tokens, score: plausibility(tokens, delimiter) || 0 };
    });
  const best = trials.reduce((a, b) => (b.score > a.score + 1e-9 ? b : a));
  const commas = trials.find(({ delimiter }) => delimiter === 'comma')?.tokens;
  const digitsOnly = ({ cells }: HeadRecord): boolean =>
    /^[-+]?\d+(?:,\d+)?$/.test(cells.join()) || marksMissing(cells.join());
  const open = best.delimiter === 'comma' && commas && bodyOf(commas.records).every(digitsOnly);
  const { delimiter, notes } = !open
    ? { ...best, notes: [] }
    : options.decimal === 'comma'
      ? { delimiter: 'none' as const, notes: [] }
      : commaOrOneColumn(commas);
  return { dialect: { delimiter, comments }, notes };
}
