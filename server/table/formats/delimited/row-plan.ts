import { pairs } from 'd3-array';
import { looksLikeValue } from '../../cells/format';
import { isDoubleSpaced } from './asides';
import { bodyCells, type Head } from './head';
import type { Header } from './header';
import { type Dialect } from './tokenise';

export interface RowPlan {
  dialect: Dialect;
  head: Head;
  header: Header;
  /** The place of the first column of numbers or times, or −1. */
  firstValued: number;
  /** The first column tells the time; and it does so in every row. */
  timed: boolean;
  alwaysTimed: boolean;
  /** A row with no values is a step in time, unless something else tells the time or it is only spacing. */
  counted: { blank: boolean; delimited: boolean };
  /** Between aligned spaces, nothing shows which cell of a short row is the absent one. */
  shortRowsShift: boolean;
}

/** More rows than this without a time, at the end of a file, are data rather than totals. */
export const MOST_TOTALS = 3;

/** With `everyRow`, a row of empty cells is a row, even where a time column would tell the gap. */
export function planRows(dialect: Dialect, head: Head, header: Header, everyRow: boolean): RowPlan {
  const width = header.names.length;
  const timed = width > 1 && header.shapes[0] !== 'word' && startsWithTime(head);
  return {
    dialect,
    head,
    header,
    firstValued: header.shapes.findIndex((shape) => shape !== 'word'),
    timed,
    alwaysTimed: timed && !everyRow && head.body.slice(0, -MOST_TOTALS).every(({ cells }) => cells[0]),
    counted: { blank: width === 1 && !isDoubleSpaced(head), delimited: everyRow || !timed },
    shortRowsShift: dialect.delimiter === 'spaces' && (header.shapes[width - 1] ?? 'word') !== 'word',
  };
}

/** A count may start again now and then. */
const MOSTLY_RISING = 0.9;

/** Whether the first column tells the time or counts the rows. */
function startsWithTime(head: Head): boolean {
  const firsts = bodyCells(head, 0);
  if (firsts.every((cell) => Number.isNaN(+cell) && looksLikeValue(cell) && /\d[-/:. ].*[-/:. ]/.test(cell)))
    return true;
  const rises = pairs(firsts).filter(([earlier, later]) => +later > +earlier).length;
  return rises >= MOSTLY_RISING * (firsts.length - 1);
}
