import { rankingOf } from '../../statistics/numerics/ranks';
import type { Note } from '../../contract/reports/notes';
import type { Axis } from './axis';

const HOUR = 3_600_000;

interface Course {
  rises: number;
  falls: number;
  firstFall: number;
  /** Every fall is the clock going back for winter, within rows that are otherwise in order. */
  onlyClockChanges: boolean;
}

function courseOf(rows: Int32Array, { values, kind }: Axis): Course {
  const course = { rises: 0, falls: 0, firstFall: -1, onlyClockChanges: kind === 'date' };
  for (let k = 0, previous = NaN, step = NaN; k < rows.length; k++) {
    const change = values[rows[k]] - previous;
    if (change > 0) {
      course.rises++;
      step = change;
    } else if (change < 0) {
      if (course.falls++ === 0) course.firstFall = rows[k];
      const atNight = values[rows[k]] % HOUR < step && (values[rows[k]] / HOUR) % 24 < 4;
      if (change !== step - HOUR || !atNight) course.onlyClockChanges = false;
    }
    if (!Number.isNaN(values[rows[k]])) previous = values[rows[k]];
  }
  return course;
}

/** A run that goes back to a checkpoint covers some steps twice, and sorting would shuffle the two passes together. */
function sortUnlessResumed(
  rows: Int32Array,
  { values }: Axis,
  { rises, falls }: Course,
): 'sorted' | 'resumed' {
  let last = -Number.MAX_VALUE;
  const times = Float64Array.from(rows, (row) => (last = Number.isNaN(values[row]) ? last : values[row]));
  const { order, tied } = rankingOf(times);
  const overlap = order.filter((k, rank) => tied[rank] && k > order[rank - 1] + 1).length;
  if (20 * falls < rises && overlap >= 2 * falls) return 'resumed';
  rows.set(order.map((k) => rows[k]));
  return 'sorted';
}

/** Sorts each group's rows by time, in place. A row without a time stays behind the row it followed. */
export function orderRows(
  groups: Int32Array[],
  axis: Axis,
  lines: Uint32Array,
): { notes: Note[]; resumed: boolean } {
  const found = new Map<string, number>();
  for (const rows of groups) {
    const course = courseOf(rows, axis);
    if (course.falls === 0) continue;
    if (course.falls > course.rises) rows.reverse();
    const how = course.onlyClockChanges
      ? 'clock'
      : course.rises === 0
        ? 'reversed'
        : sortUnlessResumed(rows, axis, course);
    if (!found.has(how)) found.set(how, lines[course.firstFall]);
  }
  const name = `"${axis.columns[0].name}"`;
  const messages: Record<string, string> = {
    clock: `${name} goes back an hour, as local time does in autumn. The rows were left in their order.`,
    resumed: `${name} goes back and repeats a stretch, as in a resumed run. The rows were left in their order, with a break there.`,
    reversed: `The rows are newest first, and were put in time order by ${name}.`,
    sorted: `The rows are unsorted, and were put in time order by ${name}.`,
  };
  const notes = [...found].map(([how, line]) => ({
    message: messages[how],
    line,
    choices: [{ label: "Keep the file's order", options: { time: 'none' } }],
  }));
  return { notes, resumed: found.has('resumed') };
}
