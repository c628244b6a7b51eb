import type { Note } from '../../contract/reports/notes';
import { formatCount, listed, plural } from '../../contract/reports/wording';
import type { Run } from '../../statistics/series/series';
import { UserError } from '../../contract/user-error';
import { LineTally } from '../lines';
import type { TableOptions } from '../schema';
import { type Column, sharedArray, type Table, type Timeline } from '../table';
import { type Axis, findAxis, lacksHalfOfDay } from './axis';
import { crossed, findGroups, type Groups } from './groups';
import { orderRows } from './order';
import { findSpacing, holeBetween, type Spacing } from './spacing';
import { recogniseStamps, restoreYears } from './stamps';

/** `measurements` are the first rows of further columns, which can be neither the time nor the groups. */
type Rows = Pick<Table, 'columns' | 'lines' | 'files'> & { measurements: Column[] };

/** A longer hole ends the run instead of being filled, so that memory follows the rows and not the calendar. */
const LONGEST_FILLED_HOLE = 500;
const GAPS_SAMPLED = 20_000;

function fileGroups({ files, lines }: Rows): Groups {
  const of = new Int32Array(lines.length);
  files.forEach(({ start, end }, file) => file && of.fill(file, start, end));
  return {
    columns: [],
    of,
    names: files.map(({ name }, i) =>
      files.some((other, j) => j < i && other.name === name) ? `${name} (${i + 1})` : name,
    ),
  };
}

/** The rows to analyse, group by group and in file order. */
function rowsByGroup({ files, lines }: Rows, { of, names }: Groups, options: TableOptions): Int32Array[] {
  const { fromLine = 0, toLine = Infinity, only, warmUp } = options;
  if (only !== undefined && !names.includes(only))
    throw new UserError(`There is no group "${only}". The groups are ${listed(names, 10)}.`);
  const ends = new Int32Array(names.length + 1);
  for (let row = 0; row < of.length; row++) ends[of[row] + 1]++;
  for (let group = 0; group < names.length; group++) ends[group + 1] += ends[group];
  const starts = ends.slice();
  const rows = new Int32Array(of.length);
  for (const { start, end, warmUpEnd } of files) {
    for (let row = warmUp === 'keep' || warmUpEnd === end ? start : warmUpEnd; row < end; row++) {
      if (lines[row] >= fromLine && lines[row] <= toLine) rows[ends[of[row]]++] = row;
    }
  }
  const kept = names.flatMap((name, group) =>
    ends[group] > starts[group] && (only ?? name) === name ? [rows.subarray(starts[group], ends[group])] : [],
  );
  if (kept.length === 0) throw new UserError('The chosen lines hold no rows of data.');
  return kept;
}

function sampledGaps({ values }: Axis, groups: Int32Array[]): Float64Array {
  // A prime stride does not keep step with weeks or hours.
  const stride = values.length > 11 * GAPS_SAMPLED ? 101 : values.length > GAPS_SAMPLED ? 11 : 1;
  const gaps: number[] = [];
  for (const rows of groups)
    for (let k = 1; k < rows.length; k += stride) gaps.push(values[rows[k]] - values[rows[k - 1]]);
  return Float64Array.from(gaps).filter((gap) => !Number.isNaN(gap));
}

interface Placing {
  rowAt: Int32Array | null;
  runs: Run[];
  holes: LineTally;
  repeats: LineTally;
}

function placeRows(
  groups: Int32Array[],
  lines: Uint32Array,
  axis: Axis | null,
  spacing: Spacing | null,
  resumed: boolean,
): Placing {
  const runs: Run[] = [];
  const holes = new LineTally();
  const repeats = new LineTally();
  const fills = new Map<number, number>();
  let length = 0;
  let budget = 3 * lines.length + LONGEST_FILLED_HOLE;
  let moved = false;
  groups.forEach((rows, group) => {
    let start = length;
    // A row without a time stands in for one of the steps that the next hole lacks.
    for (let k = 0, previous = NaN, timeless = 0; k < rows.length; k++, length++) {
      const time = axis ? axis.values[rows[k]] : NaN;
      if (time === previous) repeats.add(lines[rows[k]]);
      const hole = time > previous ? holeBetween(spacing!, previous, time) - timeless : 0;
      if (resumed && time < previous) {
        runs.push({ start, end: length, group });
        start = length;
      } else if (hole > 0) {
        holes.add(lines[rows[k]]);
        if (hole > Math.min(budget, LONGEST_FILLED_HOLE)) {
          runs.push({ start, end: length, group });
          start = length;
        } else {
          fills.set(rows[k], hole);
          length += hole;
          budget -= hole;
        }
      }
      if (rows[k] !== length) moved = true;
      timeless = time === time ? 0 : timeless + 1;
      if (time === time) previous = time;
    }
    runs.push({ start, end: length, group });
  });
  if (!moved && length === lines.length) return { rowAt: null, runs, holes, repeats };
  const rowAt = sharedArray(Int32Array, length).fill(-1);
  let position = 0;
  for (const rows of groups) for (const row of rows) rowAt[(position += 1 + (fills.get(row) ?? 0)) - 1] = row;
  return { rowAt, runs, holes, repeats };
}

function selectionNotes({ files, lines }: Rows, groups: Groups, options: TableOptions): Note[] {
  const notes: Note[] = [];
  const warmUp = files.reduce(
    (sum, { start, end, warmUpEnd }) => sum + (warmUpEnd < end ? warmUpEnd - start : 0),
    0,
  );
  if (warmUp && options.warmUp !== 'keep') {
    const choices = [{ label: 'Keep the warm-up', options: { warmUp: 'keep' } as const }];
    notes.push({
      message: `The ${plural(warmUp, 'row')} of Stan's warm-up are left out of analyses.`,
      line: lines[0],
      choices,
    });
  }
  const { names, columns } = groups;
  if (names.length > 1 && options.only === undefined) {
    const by = columns.length
      ? `by ${listed(
          columns.map(({ name }) => `"${name}"`),
          2,
        )}`
      : files.length > 1
        ? 'one a file'
        : 'since the time starts again';
    notes.push({
      message: `There are ${formatCount(names.length)} series, ${by}: ${listed(names, 5)}. They are pooled, and no pair crosses from one to another.`,
      choices:
        names.length > files.length
          ? [{ label: 'Treat them as one series', options: { group: 'none' } }]
          : undefined,
    });
  }
  return notes;
}

/** Puts the rows in order of group and time. `structural` holds the columns that this used up. */
export function buildTimeline(
  table: Rows,
  options: TableOptions,
): { timeline: Timeline; structural: Set<Column>; notes: Note[] } {
  const { columns, lines } = table;
  const { schema } = options;
  const alone = columns.length + table.measurements.length === 1;
  for (const column of columns) {
    if (!alone && !options.numbers?.includes(column.name))
      recogniseStamps(column, schema?.columns.get(column.name)?.stamp);
    restoreYears(column);
  }
  const fittedTime = columns.find(({ name }) => name === schema?.timeline.timeColumn)?.name ?? 'none';
  const stated = findAxis(columns, schema ? fittedTime : (options.time ?? (alone ? 'none' : undefined)));
  const axis = stated && lacksHalfOfDay(stated) ? null : stated;
  const files = fileGroups(table);
  const found = findGroups(table, axis, files, options);
  const groups = !found ? files : files.names.length > 1 ? crossed(files, found) : found;
  const rows = rowsByGroup(table, groups, options);

  const ordering = axis && orderRows(rows, axis, lines);
  const notes = [...selectionNotes(table, groups, options), ...(ordering?.notes ?? [])];
  if (stated && !axis)
    notes.push({
      message: `"${stated.columns[0].name}" is a 12-hour clock without AM or PM, so the rows are taken in the file's order.`,
    });
  const spacing = axis && (schema?.timeline.spacing ?? findSpacing(axis, sampledGaps(axis, rows), rows));
  const { rowAt, runs, holes, repeats } = placeRows(rows, lines, axis, spacing, ordering?.resumed ?? false);
  const timeColumn = axis?.columns[0].name ?? null;
  const asTheyStand = [{ label: 'Ignore the time column', options: { time: 'none' } }];
  if (spacing && spacing.kind === 'irregular' && !schema && lines.length > 2) {
    notes.push({ message: `The spacing of "${timeColumn}" is irregular, so lags count rows, not time.` });
  }
  if (spacing?.kind === 'opening hours')
    notes.push({
      message: `"${timeColumn}" covers only part of each day or week, so the closed hours are skipped: ${plural(spacing.rowsPerDay, 'row')} make a day.`,
    });
  notes.push(
    ...repeats.notes(
      'row',
      (count, at) =>
        `Duplicate times: ${count} with the time of the row before (${at}). All are kept, in file order.`,
    ),
    ...holes
      .notes('gap', (count, at) => `"${timeColumn}" has ${count} (before ${at}). No lag closes a gap.`)
      .map((note) => ({ ...note, choices: asTheyStand })),
  );

  const groupColumn = groups.columns[0]?.name ?? null;
  const timeline = {
    rowAt,
    runs,
    timeColumn,
    groupColumn,
    groupColumns: groups.columns.map(({ name }) => name),
    groupNames: groups.names.length > 1 ? groups.names : [],
    chains: groupColumn
      ? /chain|walker/i.test(groupColumn)
      : table.files.length > 1
        ? axis?.kind !== 'date'
        : !found && columns.some(({ name }) => name === 'lp__'),
    times: axis?.kind === 'date' ? axis.values : null,
    step: spacing?.step ?? null,
    rowsPerDay: spacing?.kind === 'opening hours' ? spacing.rowsPerDay : null,
    spacing,
  };
  return { timeline, structural: new Set([...(axis?.columns ?? []), ...groups.columns]), notes };
}
