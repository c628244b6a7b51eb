// Which rows are analysed: not a sampler's warm-up or a yearly figure, and only the group or the lines that were asked for.
import { sum } from 'd3-array';
import type { ReadingOptions } from '../../contract/options/reading';
import type { Note } from '../../contract/reports/notes';
import { formatCount, listed, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { firstPositions } from '../../statistics/numerics/span';
import { quotedList } from '../quoted';
import { type FilePart, sharedArray, type Table, type Timeline } from '../table';
import type { Groups } from './labels';

type Rows = Pick<Table, 'files' | 'lines'>;

const isAllWarmUp = (files: FilePart[]): boolean => files.every(({ warmUpEnd, end }) => warmUpEnd === end);

/** Why the rows of a sampler's files should not be analysed at all, though they can be shown. */
export function objectionTo(files: FilePart[], { warmUp }: ReadingOptions): Note | null {
  if (warmUp === 'keep') return null;
  const choices = [{ label: 'Analyse them all the same', options: { warmUp: 'keep' } as const }];
  const optimised = files.find(({ method }) => method === 'optimiser');
  if (optimised)
    return {
      message: `${optimised.name} holds the steps of Stan's optimiser, which are no draws from a distribution.`,
      choices,
    };
  if (!isAllWarmUp(files)) return null;
  const rows = formatCount(files.at(-1)!.end);
  return { message: `There are no draws yet: by Stan's header, all ${rows} rows are warm-up.`, choices };
}

/** The rows to analyse, group by group and in file order, with the names of their groups. */
export function rowsByGroup(
  { files, lines }: Rows,
  { of, names }: Groups,
  options: ReadingOptions,
  leftOut: Set<number>,
): { rows: Int32Array[]; names: string[] } {
  const { fromLine = 0, toLine = Infinity, only } = options;
  if (only !== undefined && !names.includes(only)) {
    const known = names.length > 1 ? `The groups are ${listed(names, 10)}.` : 'The rows are one series.';
    throw new UserError(`There is no group "${only}". ${known}`, { options: ['only'] });
  }
  const keepsWarmUp = options.warmUp === 'keep' || isAllWarmUp(files);
  const everyRow = (keepsWarmUp || files[0].warmUpEnd === 0) && fromLine === 0 && toLine === Infinity;
  if (names.length === 1 && everyRow && leftOut.size === 0)
    return { rows: [firstPositions(lines.length)], names };

  const ends = new Int32Array(names.length + 1);
  for (let row = 0; row < of.length; row++) ends[of[row] + 1]++;
  for (let group = 0; group < names.length; group++) ends[group + 1] += ends[group];
  const starts = ends.slice();
  const rows = new Int32Array(of.length);
  for (const { start, end, warmUpEnd } of files) {
    for (let row = keepsWarmUp ? start : warmUpEnd; row < end; row++) {
      if (lines[row] < fromLine || lines[row] > toLine || (leftOut.size > 0 && leftOut.has(row))) continue;
      rows[ends[of[row]]] = row;
      ends[of[row]]++;
    }
  }
  const kept = [...names.keys()].filter(
    (group) => ends[group] > starts[group] && (only ?? names[group]) === names[group],
  );
  if (kept.length === 0)
    throw new UserError('The chosen lines hold no rows of data.', { options: ['fromLine', 'toLine'] });
  return {
    rows: kept.map((group) => rows.subarray(starts[group], ends[group])),
    names: kept.map((group) => names[group]),
  };
}

export function selectionOf(
  groups: Int32Array[],
  { only, fromLine, toLine }: ReadingOptions,
): Timeline['selection'] {
  if (only === undefined && fromLine === undefined && toLine === undefined) return null;
  const rows = sharedArray(
    Int32Array,
    sum(groups, ({ length }) => length),
  );
  let filled = 0;
  for (const group of groups) {
    rows.set(group, filled);
    filled += group.length;
  }
  return { rows: rows.sort(), only, fromLine, toLine };
}

export function samplerNotes({ files, lines }: Rows, options: ReadingOptions): Note[] {
  const notes: Note[] = [];
  const approximate = files.some(({ method }) => method === 'approximation');
  if (approximate)
    notes.push({
      message:
        "These are independent draws from Stan's approximation to the posterior. How they mix says nothing of how good it is.",
    });
  const leading = sum(files, ({ start, warmUpEnd }) => warmUpEnd - start);
  if (leading === 0 || options.warmUp === 'keep' || isAllWarmUp(files)) return notes;
  const unfinished = files.filter(({ warmUpEnd, end }) => warmUpEnd === end).map(({ name }) => name);
  const message = approximate
    ? 'The first row is the mean of the approximation, not a draw, and is left out of analyses.'
    : `The ${plural(leading, 'row')} of Stan's warm-up are left out of analyses.`;
  return [
    ...notes,
    {
      message: unfinished.length ? `${message} There are no draws yet in ${listed(unfinished, 3)}.` : message,
      line: lines[0],
      choices: [{ label: approximate ? 'Keep it' : 'Keep the warm-up', options: { warmUp: 'keep' } }],
    },
  ];
}

export function groupNotes(
  { names, columns, walkers }: Groups,
  files: number,
  options: ReadingOptions,
): Note[] {
  if (names.length === 1 || options.only !== undefined) return [];
  const unnamed = files > 1 ? 'one a file' : 'since the time starts again';
  const by = walkers
    ? "as a sampler's walkers in turn"
    : columns.length
      ? `by ${quotedList(
          columns.map(({ name }) => name),
          2,
        )}`
      : unnamed;
  const asOne = { label: 'Treat them as one series', options: { group: 'none' } };
  return [
    {
      message: `There are ${formatCount(names.length)} series, ${by}: ${listed(names, 5)}. They are pooled, and no pair crosses from one to another.`,
      choices: names.length > files ? [asOne] : undefined,
    },
  ];
}
