import { dayOf } from '../cells/dates';
import { type Column, sharedArray } from '../table';
import type { Axis } from './axis';

const PARTS = [
  { name: /^(?:year|yr|yyyy|yy)$/i, min: 1500, max: 2200 },
  { name: /^(?:month|mon|mo|mn|mm)$/i, min: 1, max: 12 },
  { name: /^(?:day|dy|dd)$/i, min: 1, max: 31 },
  { name: /^(?:hour|hr|hh)$/i, min: 0, max: 24 },
  { name: /^(?:minute|min|mm|mi)$/i, min: 0, max: 59 },
  { name: /^(?:second|sec|ss)$/i, min: 0, max: 60 },
];
const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

function numbersOf({ kind, values, levels }: Column): Float64Array | null {
  if (kind === 'number') return values;
  const months = levels?.map((level) => MONTHS.indexOf(level.slice(0, 3).toLowerCase()) + 1);
  return months?.every(Boolean) ? values.map((code) => months[code]) : null;
}

/** Without a name, a part is known by moving one step at a time, if it moves at all. */
function ticks(values: Float64Array): boolean {
  let moves = 0;
  let steps = 0;
  for (let row = 1; row < values.length; row++) {
    moves += Number(values[row] !== values[row - 1]);
    steps += Number(Math.abs(values[row] - values[row - 1]) === 1);
  }
  return steps >= 0.8 * moves;
}

/** A date spread over columns for the year, the month and perhaps more; unnamed ones stand first, in that order. */
export function calendarParts(columns: Column[]): Axis | null {
  const found: { column: Column; values: Float64Array }[] = [];
  for (const [index, { name, min, max }] of PARTS.entries()) {
    const column = columns.find(
      (each) =>
        !found.some((part) => part.column === each) &&
        (each.named ? name.test(each.name) : each.place === index),
    );
    const values = column && numbersOf(column);
    const fits =
      values &&
      values.every((value) => !(value < min || value > max || value % 1)) &&
      (column.named || ticks(values));
    if (!fits) break;
    found.push({ column, values });
  }
  if (found.length < 2) return null;

  const [year, month, day, hour, minute, second] = found.map(({ values }) => values) as (
    Float64Array | undefined
  )[];
  const values = sharedArray(Float64Array, year!.length);
  for (let row = 0, lastKey = NaN, midnight = NaN; row < values.length; row++) {
    const y = year![row];
    const m = month![row];
    const d = day?.[row] ?? 1;
    const key = (y * 13 + m) * 32 + d;
    if (key !== lastKey) midnight = dayOf(y, m, d);
    lastKey = key;
    values[row] =
      midnight + 1000 * (3600 * (hour?.[row] ?? 0) + 60 * (minute?.[row] ?? 0) + (second?.[row] ?? 0));
  }
  return { columns: found.map(({ column }) => column), values, kind: 'date' };
}
