import type { ReadingOptions } from '../../../contract/options/reading';
import type { Note } from '../../../contract/reports/notes';
import { looksLikeValue } from '../../cells/format';
import { marksMissing } from '../../cells/missing';
import { unitOf } from '../../cells/numbers';
import { delimiterCharacters } from '../../source';
import { type Head, type HeadRecord, SEPARATOR_LINE, tokeniseHead } from './head';
import { commentPattern, type Delimiter, type Dialect } from './tokenise';

const LINES_TRIED = 400;
/** Several rows of as many columns as are allowed. */
export const CHARACTERS_TRIED = 2 ** 21;
const CELLS_TRIED = 30;
/** What is left of a reading's score if no two rows are equally wide, and if no cell is a value. */
const SCORE_FLOOR = { uneven: 0.25, wordy: 0.5 };
/** Equal scores go to the commoner delimiter, whatever rounding does. */
const TIE = 1e-9;

/** The share of the body that has the usual number of cells. */
export const evenness = ({ body, width }: Head): number =>
  body.filter(({ cells }) => cells.length === width).length / body.length;

/** "2019;01;31;11" would pass for a date, but is the start of a row that a decimal comma cut in two. */
const isValue = (cell: string): boolean =>
  !/[;\t|].*[;\t|]/.test(cell) && (looksLikeValue(cell) || marksMissing(cell) || Boolean(unitOf(cell)));

/** Rows of one width, whose cells are values, make a good reading. */
function plausibility(head: Head, delimiter: Delimiter): number {
  if (head.width < 2 && delimiter !== 'none') return 0;
  const cells = head.body.flatMap((record) => record.cells.slice(0, CELLS_TRIED));
  const values = cells.filter(isValue).length;
  if (cells.length === 0 || (delimiter === 'spaces' && values === 0)) return 0;
  const { uneven, wordy } = SCORE_FLOOR;
  return (uneven + (1 - uneven) * evenness(head)) * (wordy + values / cells.length);
}

/** "1,5" on every line is one column with decimal commas, or two columns of whole numbers. */
function commaOrOneColumn({ records, body }: Head): { delimiter: Delimiter; notes: Note[] } {
  const [first] = records;
  const named = !looksLikeValue(first.cells[0]);
  if (named) return { delimiter: first.cells.length > 1 ? 'comma' : 'none', notes: [] };
  if (body.some(({ cells }) => cells.length === 1 || /^0\d/.test(cells[1]) || cells[0] === '-0'))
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

/** Fewer lines than this cannot show that a mark belongs to the rows. */
const FEWEST_MARKED_ROWS = 4;

function commentMarks(head: string): string[] {
  const lines = head.split('\n');
  // When the rows themselves start with #, it belongs to an id or a colour.
  const marked = lines.filter((line) => /^#\w+[,;\t|]/.test(line));
  if (lines.length >= FEWEST_MARKED_ROWS && 2 * marked.length >= lines.length) return [];
  const plotted = /^@\s*(?:type|title|[xy]axis|s\d+) /im.test(head);
  return ['#', '%', '//', ...(plotted ? ['@'] : [])];
}

/** No reading can beat equally wide rows of nothing but values. */
const BEST_SCORE = 1 + SCORE_FLOOR.wordy - TIE;
/** If the first lines have such a reading, no more are tried. */
const GLANCE = { lines: 100, characters: 2 ** 15 };

function likeliestDelimiter(text: string, comments: string[]): { delimiter: Delimiter; head: Head } {
  const trialOf = (
    delimiter: Delimiter,
    lines: string,
  ): { delimiter: Delimiter; head: Head; score: number } => {
    const head = tokeniseHead(lines, { delimiter, comments });
    return { delimiter, head, score: plausibility(head, delimiter) };
  };
  const present = (Object.keys(delimiterCharacters) as Delimiter[]).filter(
    (name) => name === 'none' || text.includes(delimiterCharacters[name]),
  );
  const first = text.slice(0, GLANCE.characters).split('\n', GLANCE.lines).slice(0, -1);
  const glance = trialOf(present[0], `${first.join('\n')}\n`);
  if (glance.score >= BEST_SCORE && glance.head.width > 2 && glance.head.body.length > 2) return glance;
  const trials = present.map((delimiter) => trialOf(delimiter, text));
  // Spaces can cut any unknown date into numbers, so they yield to a delimiter that also splits the names.
  const splitsNames = ({ delimiter, head }: (typeof trials)[number]): boolean =>
    delimiter !== 'spaces' &&
    head.width > 1 &&
    head.records[0].cells.length === head.width &&
    !head.records[0].cells.some((cell) => /^\W*\d/.test(cell)) &&
    evenness(head) === 1;
  return trials
    .filter(({ delimiter }) => delimiter !== 'spaces' || !trials.some(splitsNames))
    .reduce((best, trial) => (trial.score > best.score + TIE ? trial : best));
}

export function guessDialect(head: string, options: ReadingOptions): { dialect: Dialect; notes: Note[] } {
  const comments = commentMarks(head);
  const separator = SEPARATOR_LINE.exec(head)?.[1];
  const declared = Object.entries(delimiterCharacters).find(([, character]) => character === separator)?.[0];
  const given = options.delimiter ?? (declared as Delimiter | undefined);
  if (given) return { dialect: { delimiter: given, comments }, notes: [] };

  const text = head
    .slice(0, CHARACTERS_TRIED)
    .replace(commentPattern(comments), '\n')
    .split('\n')
    .filter((line, i) => line || i < LINES_TRIED)
    .slice(0, 2 * LINES_TRIED)
    .join('\n');
  const best = likeliestDelimiter(text, comments);
  const digitsOnly = ({ cells }: HeadRecord): boolean =>
    /^[-+]?\d+(?:,\d+)?$/.test(cells.join()) || marksMissing(cells.join());
  if (best.delimiter !== 'comma' || best.head.body.length === 0 || !best.head.body.every(digitsOnly))
    return { dialect: { delimiter: best.delimiter, comments }, notes: [] };
  if (options.decimal === 'comma') return { dialect: { delimiter: 'none', comments }, notes: [] };
  const { delimiter, notes } = commaOrOneColumn(best.head);
  return { dialect: { delimiter, comments }, notes };
}
