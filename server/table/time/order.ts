import { sortedOrder } from '../../numerics/ranks';
import type { Note } from '../../reports/notes';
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

/** Sorts each group's rows by time, in place. A row without a time stays behind the row it followed. */
export function orderRows(groups: Int32Array[], axis: Axis, lines: Uint32Array): Note[] {
  const found = new Map<string, number>();
  for (const rows of groups) {
    const course = courseOf(rows, axis);
    if (course.falls === 0) continue;
    const how = course.onlyClockChanges ? 'clock' : course.rises === 0 ? 'reversed' : 'sorted';
    if (!found.has(how)) found.set(how, lines[course.firstFall]);
    if (course.falls > course.rises) rows.reverse();
    if (how !== 'sorted') continue;
    let last = -Number.MAX_VALUE;
    const times = Float64Array.from(
      rows,
      (row) => (last = Number.isNaN(axis.values[row]) ? last : axis.values[row]),
    );
    rows.set(sortedOrder(times).map((k) => rows[k]));
  }
  const name = `"${axis.columns[0].name}"`;
  const messages: Record<string, string> = {
    clock: `${name} goes back an hour, as local time does in autumn. The rows were left in their order.`,
    reversed: `The rows are newest first, and were put in time order by ${name}.`,
    sorted: `The rows are unsorted, and were put in time order by ${name}.`,
  };
  return [...found].map(([how, line]) => ({
    message: messages[how],
    line,
    choices: [{ label: "Keep the file's order", options: { time: 'none' } }],
  }));
}
