// Puts unevenly spaced rows on a regular step, so that lags count time.
import { sum } from 'd3-array';
import type { ReadingOptions } from '../../contract/options/reading';
import type { Note } from '../../contract/reports/notes';
import { formatCount, formatDuration, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { type Column, mappedColumn, sharedArray, type Table } from '../table';
import type { Axis } from './axis';
import { type Every, everyFor, parseEvery, startOfStep } from './every';
import { placeRows } from './placing';
import { spacingAt } from './spacing';

type Method = NonNullable<ReadingOptions['resample']>;

/** More positions than this for each row are nearly all empty: the step is a mistake. */
const MOST_STEPS = { perRow: 20, always: 100_000 };

/** The rows of each step, as stretches of the ordered rows. */
interface Steps {
  members: Int32Array;
  ends: number[];
  starts: number[];
  /** The steps of each group, by number. */
  groups: Int32Array[];
}

function cutIntoSteps(groups: Int32Array[], times: Float64Array, every: Every): Steps {
  const members = new Int32Array(sum(groups, ({ length }) => length));
  const ends: number[] = [];
  const starts: number[] = [];
  let filled = 0;
  const numbered = groups.map((rows) => {
    const first = ends.length;
    // The two passes of a resumed run, or of an autumn night, share their steps.
    const timed = rows
      .filter((row) => !Number.isNaN(times[row]))
      .sort((a, b) => times[a] - times[b] || a - b);
    members.set(timed, filled);
    for (const row of timed) {
      const start = startOfStep(times[row], every);
      if (ends.length === first || start !== starts.at(-1)) starts.push(start);
      filled++;
      ends[starts.length - 1] = filled;
    }
    return Int32Array.from({ length: ends.length - first }, (_, k) => first + k);
  });
  return { members: members.subarray(0, filled), ends, starts, groups: numbered };
}

/** One value a step. Missing values are passed over, and a step with none but those is missing. */
function combined(values: Float64Array, { members, ends }: Steps, method: Method): Float64Array {
  return Float64Array.from(ends, (end, step) => {
    let total = 0;
    let count = 0;
    let last = NaN;
    for (let k = ends[step - 1] ?? 0; k < end; k++) {
      if (Number.isNaN(values[members[k]])) continue;
      last = values[members[k]];
      total += last;
      count++;
    }
    return method === 'last' || count === 0 ? last : method === 'sum' ? total : total / count;
  });
}

function resamplingNote(method: Method, every: Every, steps: Steps, rows: number, positions: number): Note {
  const step = every.step ? formatDuration(1, every.step) : String(every.length);
  const empty = positions - steps.ends.length;
  const untimed = rows - steps.members.length;
  return {
    message: [
      `${plural(rows, 'row')} were resampled to the ${method === 'last' ? 'last value' : method} of each step of ${step}.`,
      empty > 0 &&
        `${formatCount(empty)} of the ${formatCount(positions)} steps had no row, and ${method === 'sum' ? 'count as 0' : 'are missing'}.`,
      untimed > 0 && `Left out: ${plural(untimed, 'row')} without a time.`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

/** The table with one row for each step of each group. `groups` are its rows in time order. */
export function resampled(
  table: Table,
  { axis, groups, gaps }: { axis: Axis | undefined; groups: Int32Array[]; gaps: Float64Array },
  { resample: method = 'mean', every: written }: ReadingOptions,
): Table {
  if (!axis) throw new UserError('Resampling needs a time column.', { options: ['resample', 'time'] });
  const every = parseEvery(written ?? everyFor(gaps, axis.kind), axis.kind);
  const steps = cutIntoSteps(groups, axis.values, every);
  const { members, ends } = steps;
  const starts = Float64Array.from(steps.starts);
  const spacing = spacingAt({ values: starts, kind: axis.kind }, steps.groups, every);
  const lastRows = Int32Array.from(ends, (end) => members[end - 1]);
  const room = MOST_STEPS.always + MOST_STEPS.perRow * members.length;
  const stepLines = Uint32Array.from(lastRows, (row) => table.lines[row]);
  const { rowAt, runs } = placeRows(steps.groups, stepLines, {
    times: starts,
    spacing,
    resumed: false,
    room,
  });
  if (runs.length > groups.length || ends.length === 0)
    throw new UserError(
      `A step of ${every.written} is too short for these rows: nearly all steps would be empty.`,
      {
        options: ['every'],
      },
    );

  const stepAt = rowAt ?? Int32Array.from(ends.keys());
  // An empty step has the line, the group and the file of the step before it.
  const latestAt = stepAt.slice();
  const times = sharedArray(Float64Array, stepAt.length);
  for (const [position, step] of stepAt.entries()) {
    if (step < 0) latestAt[position] = latestAt[position - 1];
    times[position] = step < 0 ? startOfStep(times[position - 1] + 1.5 * every.length, every) : starts[step];
  }
  const resample = (column: Column): Column => {
    if (column === axis.columns[0] && axis.kind === 'date') return { ...column, kind: 'time', values: times };
    const measurement = column.kind === 'number' && column.measured;
    const values = combined(column.values, steps, measurement ? method : 'last');
    const from = table.timeline.groupColumns.includes(column.name) ? latestAt : stepAt;
    const empty = measurement && method === 'sum' ? 0 : NaN;
    return { ...column, values: mappedColumn(times, (_, at) => (from[at] < 0 ? empty : values[from[at]])) };
  };
  const lines = sharedArray(Uint32Array, times.length);
  lines.set(latestAt.map((step) => stepLines[step]));
  const before = (row: number): number => sum(latestAt, (step) => Number(lastRows[step] < row));
  const rows = sum(groups, ({ length }) => length);
  const { selection } = table.timeline;
  return {
    ...table,
    rows: times.length,
    columns: table.columns.map(resample),
    files: table.files.map((file) => ({
      ...file,
      start: before(file.start),
      warmUpEnd: before(file.start),
      end: before(file.end),
    })),
    lines,
    resampled: { method, every: every.written, lines: table.lines },
    timeline: {
      ...table.timeline,
      rowAt: null,
      runs,
      times: axis.kind === 'date' ? times : null,
      step: spacing.step,
      rowsPerDay: spacing.kind === 'opening hours' ? spacing.rowsPerDay : null,
      spacing,
      selection: selection && { ...selection, rows: Int32Array.from(times.keys()) },
    },
    notes: [...table.notes, resamplingNote(method, every, steps, rows, times.length)],
  };
}
