// Text that would give nonsense columns.
import { extensionOf } from '../../../contract/data-files';
import { UserError } from '../../../contract/user-error';
import { looksLikeValue } from '../../cells/format';
import { checkColumns } from '../../limits';
import { CHARACTERS_TRIED, evenness } from './dialect';
import { type Head, startsLikeNumber } from './head';
import type { Header } from './header';
import { type Delimiter, recordsOf } from './tokenise';

/** Fewer or shorter lines can be equally long by chance, or by being one date each, unless their numbers touch. */
const FIXED_WIDTH = { lines: 8, length: 40 };
const TOUCHING_NUMBERS = /\.\d+-\d+\.\d+$/;
/** If more rows than this split evenly, the others are faults, and are named in a note. */
const MOSTLY_EVEN = 0.75;

/** Lines of one length that spaces do not split evenly: their cells touch, or are blank. */
export function refuseFixedWidth(name: string, text: string, head: Head, delimiter: Delimiter): void {
  if (delimiter !== 'none' && (delimiter !== 'spaces' || evenness(head) > MOSTLY_EVEN)) return;
  const lines = text.split('\n');
  const first = head.body[0].line - head.records[0].line;
  const lengths = new Set(
    lines
      .slice(first)
      .filter((line) => /^[^#%]*\d/.test(line))
      .map(({ length }) => length),
  );
  const [length] = lengths;
  const touching = head.body.some(({ cells }) =>
    cells.some((cell) => TOUCHING_NUMBERS.test(cell) && !looksLikeValue(cell)),
  );
  if (head.body.length < FIXED_WIDTH.lines || lengths.size !== 1) return;
  if (length < FIXED_WIDTH.length && !touching) return;
  throw new UserError(
    `${name} is fixed-width text, whose cells are told apart by their position alone. Save it as CSV first, for example with pandas' read_fwf.`,
    { options: ['delimiter'] },
  );
}

/** Programs write anything to files with these endings. */
const LOG_EXTENSIONS = ['log', 'out', 'p'];

/** A log is a table only if its lines split evenly, into numbers for the most part or under a header. */
export function refuseProse(name: string, head: Head, header: Header, delimiter: Delimiter): void {
  if (!LOG_EXTENSIONS.includes(extensionOf(name))) return;
  const { shapes, line } = header;
  const rows = head.body.filter(({ cells }) => cells.length === head.width && cells.some(startsLikeNumber));
  const numbers = shapes.filter((shape) => shape === 'number').length;
  const words = shapes.filter((shape) => shape === 'word').length;
  const named = line > 0 && delimiter !== 'spaces';
  if (rows.length > 1 && 2 * rows.length > head.body.length && numbers > 0 && (named || numbers >= words))
    return;
  throw new UserError(`${name} is not tabular: its lines are messages, not rows of numbers.`, {
    options: ['delimiter'],
  });
}

/** A line of millions of cells is refused by its start, as tokenising it would take gigabytes. The head ends with it. */
export function refuseEndlessRow(head: string, delimiter: Delimiter): void {
  const last = head.slice(head.lastIndexOf('\n', head.length - 2) + 1);
  if (last.length > CHARACTERS_TRIED)
    checkColumns(recordsOf(last.slice(0, CHARACTERS_TRIED), delimiter)[0].length - 1);
}
