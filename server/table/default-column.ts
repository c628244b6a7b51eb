import { greatest } from 'd3-array';
import type { Column, Table } from './table';

const LIKELY =
  /^(?:value|y|target|close|adj.?close|price|returns?|loss|train.?loss|reward|temp|temperature.*|signal)$/i;
const UNLIKELY = /^(?:lp__|lr|learning.?rate|lat|latitude|lon|longitude)$/i;
const ROWS_JUDGED = 2000;

function appeal({ name, kind, values }: Column): number {
  const present = values.subarray(0, ROWS_JUDGED).filter((value) => !Number.isNaN(value));
  const rich = kind === 'number' && new Set(present.subarray(0, 200)).size > 12;
  const sparse = present.length < Math.min(values.length, ROWS_JUDGED) / 4;
  return (
    2 * Number(rich) + Number(LIKELY.test(name)) - 3 * Number(UNLIKELY.test(name)) - 1.5 * Number(sparse)
  );
}

/** The likeliest measurement. Failing that, a counter or a constant, whose verdict then says so. */
export function defaultColumn({ columns, timeline }: Table): string | null {
  const measured = columns.filter((column) => column.measured);
  const usable = columns.filter(({ kind }) => kind === 'number' || kind === 'category');
  const fallback = usable.findLast(({ name }) => name !== timeline.timeColumn) ?? usable[0];
  return (greatest(measured, appeal) ?? fallback)?.name ?? null;
}
