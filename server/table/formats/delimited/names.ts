// The columns' names, from the header's rows or from the comments above the data.
import { range, rollup } from 'd3-array';
import { looksLikeValue } from '../../cells/format';
import { tidy } from '../../cells/missing';
import type { Head, HeadRecord } from './head';
import { cellsOfLine, type Delimiter } from './tokenise';

export const UNIT = /^[[(].*[\])]$/;

/** "time (s)" is one name, even between aligned spaces. */
export function withUnitsJoined(cells: string[], delimiter: Delimiter): string[] {
  if (delimiter !== 'spaces' || UNIT.test(cells[0])) return cells;
  const names: string[] = [];
  for (const cell of cells) names.push(UNIT.test(cell) ? `${names.pop()} ${cell}` : cell);
  return names;
}

/** PLUMED's "#! FIELDS", a web server's "#Fields:", and the like. */
const LIST_OF_NAMES = /^[!#\s]*(?:FIELDS\s|(?:fields|columns?(?: names)?|variables|format)\s*[:=])\s*/i;
/** Names that nothing announces stand within this many lines of the data, above units or a rule. */
const NAMES_REACH = 4;

/** numpy and gnuplot write the names in one comment, not always with the delimiter of the rows. */
function listedNames(
  { comments, width }: Head,
  dataLine: number,
  delimiter: Delimiter,
): HeadRecord | undefined {
  const announced = comments.filter(({ text }) => LIST_OF_NAMES.test(text));
  const near = comments.filter(({ line }) => line >= dataLine - NAMES_REACH);
  const namesColumns = (cells: string[]): boolean =>
    cells.length === width &&
    cells.some((cell) => /\p{L}/u.test(cell)) &&
    !cells.some((cell) => looksLikeValue(cell) || /[:=]/.test(cell) || (width === 1 && cell.includes(' ')));
  for (const separator of new Set<Delimiter>([delimiter, 'tab', 'comma', 'spaces'])) {
    for (const { text, line } of [...announced, ...near]) {
      // A sentence may happen to have as many words as there are columns.
      if (separator === 'spaces' && delimiter !== 'spaces' && /[.,;]/.test(text)) continue;
      const cells = cellsOfLine(text.replace(LIST_OF_NAMES, ''), separator).map(tidy);
      const names = withUnitsJoined(cells, separator).map((name) => name.replace(/,$/, ''));
      if (namesColumns(names)) return { cells: names, line };
    }
  }
  return undefined;
}

/** Grace, and so GROMACS, labels the x axis and gives each later column a legend. */
function plottedNames({ comments, width }: Head): string[] | undefined {
  const commands = comments.filter(({ text }) =>
    /^\s*(?:s\d+\s+legend|legend\s+string|[xy]axis\s+label)/i.test(text),
  );
  if (commands.length === 0) return undefined;
  const label = (command: string): string | undefined => {
    const pattern = new RegExp(`^\\s*(?:${command})\\s+"(.*)"`, 'i');
    return commands.map(({ text }) => pattern.exec(text)?.[1]).find(Boolean);
  };
  const series = range(width - 1).map((k) => label(`s${k}\\s+legend|legend\\s+string\\s+${k}`));
  const names = [label('xaxis\\s+label'), ...series];
  if (width === 2) names[1] ??= label('yaxis\\s+label');
  return names.some(Boolean) ? names.map((name) => name ?? '') : undefined;
}

const NUMBERED_NAME = /^\s*(?:col(?:umn)?\.?\s*)?\[?(\d+)\]?\s*[-:=.)]?\s*(\p{L}.{0,39}?)\s*(?:\s{2}.*)?$/iu;

/** One comment a column: "Column 2: flux". */
function numberedNames({ comments, width }: Head): string[] | undefined {
  const found = comments.flatMap(
    ({ text }) => NUMBERED_NAME.exec(text.slice(0, 200))?.slice(1, 3).join('\n') ?? [],
  );
  const last = found.slice(-width).map((entry) => entry.split('\n'));
  const complete = width > 1 && last.length === width && last.every(([number], i) => +number === i + 1);
  return complete ? last.map(([, name]) => name) : undefined;
}

/** The names in the comments above `dataLine`. Their line is 0 if they are spread over several. */
export function commentedNames(head: Head, dataLine: number, delimiter: Delimiter): HeadRecord | undefined {
  const above = { ...head, comments: head.comments.filter(({ line }) => line < dataLine) };
  const cells = plottedNames(above) ?? numberedNames(above);
  return cells ? { cells, line: 0 } : listedNames(above, dataLine, delimiter);
}

/** One name a column, empty where there is none. The lower rows of the header tell equal names apart. */
export function namesFrom(rows: string[][], { body, width: usual }: Head, delimiter: Delimiter): string[] {
  const used = (column: number): boolean => body.some(({ cells }) => cells[column]);
  let width = Math.max(usual, rows[0]?.length ?? 0);
  while (width > 1 && !rows[0]?.[width - 1] && !used(width - 1)) width--;
  // R leaves out the name of its row names, and a space splits a date from its time.
  const splitTime = delimiter === 'spaces' && /^\d+:\d\d/.test(body[0].cells[1]);
  const lacksOne = rows[0]?.length === width - 1;
  const [main = [], ...lower] = rows.map((row) => (lacksOne ? row.toSpliced(Number(splitTime), 0, '') : row));
  const uses = rollup(main, ({ length }) => length, String);
  return range(width).map((column) => {
    const name = main[column] ?? '';
    const unclear = name === '' || uses.get(name)! > 1;
    const parts = unclear ? [name, ...lower.map((row) => row[column])] : [name];
    return parts
      .filter(Boolean)
      .join(' ')
      .split('\n')
      .map((part) => part.trim())
      .join(' ');
  });
}
