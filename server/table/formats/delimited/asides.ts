// What a line among the rows is, if it is not plainly data.
import { dateParser, datePatternsFor } from '../../cells/date-patterns';
import { looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { fitOf, type Head } from './head';
import type { Header } from './header';

export const TOTAL = /^[ \t]*(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|mean|average|avg):?\s*$/i;
/** These could be labels too, so they count only where a number or a time belongs. */
const STATISTIC =
  /^(?:count|n|min|max|minimum|maximum|median|variance|sd|std|st(?:d|andard)?\.? ?dev\w*\.?):?$/i;
const RULE = /^[-=_+:| ]{3,}$/;

/**
 * `header` is the names again; `summary` a total or a ruled line; `remark` prose; and `words` a full row
 * with words where its values belong, which may be a sensor's fault or the start of something else.
 */
export type Aside = 'header' | 'summary' | 'remark' | 'words';

/** Null for a row of data. The row is not blank. */
export function asideIn(cells: string[], { names, shapes, cells: headings }: Header): Aside | null {
  const width = names.length;
  const first = cells.map(tidy).find(Boolean) ?? '';
  const valued = shapes.some((shape) => shape !== 'word');
  const startsValued = shapes[0] !== 'word';
  if (width === 1) {
    if (!valued || marksMissing(first) || looksLikeValue(first)) return null;
    return first === headings[0] ? 'header' : 'words';
  }
  if (TOTAL.test(first) && (valued || cells.length < width)) return 'summary';
  if (startsValued && STATISTIC.test(tidy(cells[0]))) return 'summary';
  if (headings.length && headings.every((name, i) => name === tidy(cells[i] ?? ''))) return 'header';
  if (cells.every((cell) => RULE.test(cell) || !cell)) return 'summary';
  if (marksMissing(first)) return null;
  if (cells.length === width && cells.slice(1).some(Boolean)) {
    const { fits, misfits } = fitOf(cells, shapes);
    return fits === 0 && misfits > 0 ? 'words' : null;
  }
  const hasValue = cells.some((cell) => looksLikeValue(tidy(cell)));
  const prose = startsValued
    ? !looksLikeValue(first) && (!hasValue || cells.length !== width)
    : valued && !hasValue && first.includes(' ');
  return prose ? 'remark' : null;
}

/** Where each column stands, if the row is the header again in another order, as in exports joined end to end. */
export function newOrder(cells: string[], { cells: headings }: Header): number[] | null {
  if (cells.length < 2 || cells.length !== headings.length || !headings.includes(tidy(cells[0]))) return null;
  const tidied = cells.map(tidy);
  const places = headings.map((name) => tidied.indexOf(name));
  return !places.includes(-1) && new Set(places).size === places.length ? places : null;
}

/** A time further on than this many times the rows' span so far is in other units. */
const LONGEST_LEAP = 10;

/** Whether the time `next` carries on the way that the rows went from `first` to `last`. */
export function carriesOn(...times: [first: string, last: string, next: string]): boolean {
  const cells = times.map(tidy);
  return [Number, ...datePatternsFor(cells[1]).map(dateParser)].some((parse) => {
    const [first, last, next] = cells.map((cell) => (cell ? parse(cell) : NaN));
    const leap = next === last ? 0 : (next - last) / (last - first);
    return leap >= 0 && (leap <= LONGEST_LEAP || first === last);
  });
}

export function isDoubleSpaced({ records }: Head): boolean {
  return records.length > 2 && records.slice(2).every(({ line }, i) => line > records[i + 1].line + 1);
}
