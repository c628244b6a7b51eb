import type { Note } from '../../contract/reports/notes';
import { rankingOf } from '../../statistics/numerics/ranks';
import { DAY, HOUR } from '../cells/dates';
import type { Axis } from './axis';

/** The rows whose time is earlier than that of the row before, by their place in the group. */
function fallsAmong(rows: Int32Array, values: Float64Array): { rises: number; falls: number[] } {
  const falls: number[] = [];
  let rises = 0;
  let previous = NaN;
  for (let k = 0; k < rows.length; k++) {
    const time = values[rows[k]];
    if (time > previous) rises++;
    if (time < previous) falls.push(k);
    if (time === time) previous = time;
  }
  return { rises, falls };
}

/** Clocks go back in these months, counted from 0: autumn in the north and in the south. */
const AUTUMN_MONTHS = [8, 9, 10, 1, 2, 3];
/** They go back to an hour between 23:00 and 03:00. */
const CHANGE_HOURS = [23, 0, 1, 2, 3];
/** With the hour added back, the step is at most this many times the one before: jitter, or a lost row. */
const LONGEST_STEP_ACROSS = 3;
const SHORTEST_SUMMER = 300 * DAY;

function areClockChanges(rows: Int32Array, falls: number[], { values, kind }: Axis): boolean {
  const timeAt = (k: number): number => values[rows[k]];
  const isChange = (k: number, i: number): boolean => {
    const step = timeAt(k) - timeAt(k - 1) + HOUR;
    const neighbouring = Math.max(timeAt(k - 1) - timeAt(k - 2) || 0, timeAt(k + 1) - timeAt(k) || 0);
    const date = new Date(timeAt(k));
    return (
      step >= 0 &&
      step <= LONGEST_STEP_ACROSS * neighbouring &&
      AUTUMN_MONTHS.includes(date.getUTCMonth()) &&
      CHANGE_HOURS.includes(date.getUTCHours()) &&
      !(timeAt(k) - timeAt(falls[i - 1]) < SHORTEST_SUMMER) &&
      // A row that merely came late is followed by one from after the row before it.
      !(timeAt(k + 1) - timeAt(k - 1) > step / 2)
    );
  };
  return kind === 'date' && falls.every(isChange);
}

/** A resumed run goes back seldom, and each time repeats at least two of its steps. */
const RESUMED = { rowsPerFall: 20, overlapPerFall: 2 };

/** A run that goes back to a checkpoint covers some steps twice, and sorting would shuffle the two passes together. */
function sortUnlessResumed(rows: Int32Array, values: Float64Array, falls: number): 'sorted' | 'resumed' {
  const times = new Float64Array(rows.length);
  for (let k = 0; k < rows.length; k++)
    times[k] = Number.isNaN(values[rows[k]]) ? (times[k - 1] ?? -Number.MAX_VALUE) : values[rows[k]];
  const { order, tied } = rankingOf(times);
  const overlap = order.filter((k, rank) => tied[rank] && k > order[rank - 1] + 1).length;
  const seldom = (RESUMED.rowsPerFall + 1) * falls < rows.length;
  if (seldom && overlap >= RESUMED.overlapPerFall * falls) return 'resumed';
  rows.set(order.map((k) => rows[k]));
  return 'sorted';
}

const MESSAGES = {
  clock: (name) =>
    `"${name}" goes back an hour, as local time does in autumn. Those rows were left in their order.`,
  resumed: (name) =>
    `"${name}" goes back and repeats a stretch, as in a resumed run. Those rows were left in their order, with a break there.`,
  reversed: (name) => `The rows are newest first, and were put in time order by "${name}".`,
  sorted: (name) => `The rows are unsorted, and were put in time order by "${name}".`,
} satisfies Record<string, (name: string) => string>;

/** What was done to put one group's rows in order, each with the first row that called for it. */
function putInOrder(rows: Int32Array, axis: Axis): [keyof typeof MESSAGES, number][] {
  const { rises, falls } = fallsAmong(rows, axis.values);
  if (falls.length === 0) return [];
  const firstFall = rows[falls[0]];
  if (falls.length > rises) {
    const remaining = putInOrder(rows.reverse(), axis);
    return remaining[0]?.[0] === 'sorted' ? remaining : [['reversed', firstFall], ...remaining];
  }
  if (areClockChanges(rows, falls, axis)) return [['clock', firstFall]];
  return [[sortUnlessResumed(rows, axis.values, falls.length), firstFall]];
}

/** Sorts each group's rows by time, in place. A row without a time stays behind the row it followed. */
export function orderRows(
  groups: Int32Array[],
  axis: Axis,
  lines: Uint32Array,
): { notes: Note[]; resumed: boolean } {
  const done = axis.directions.falls ? groups.flatMap((rows) => putInOrder(rows, axis)) : [];
  const firsts = new Map(done.toReversed());
  const notes = [...firsts].map(([how, row]) => ({
    message: MESSAGES[how](axis.columns[0].name),
    line: lines[row],
    choices: [{ label: "Keep the file's order", options: { time: 'none' } }],
  }));
  return { notes, resumed: firsts.has('resumed') };
}
