import { looksLikeValue } from '../../cells/format';
import { marksMissing, tidy } from '../../cells/missing';
import { bodyOf, type Head } from './dialect';
import type { Header } from './header';

const TOTAL = /^(?:grand |sub-?)?(?:totals?|sum|summe|gesamt|mean|average|avg)\b:?$/i;
/** These could be labels too, so they count only where a number or a time belongs. */
const STATISTIC =
  /^(?:count|n|min|max|minimum|maximum|median|variance|sd|std|st(?:d|andard)?\.? ?dev\w*\.?):?$/i;
const RULE = /^[-=_+:| ]{3,}$/;

/** Whether a row that is not blank is a total, the header again, a ruled line or a remark. */
export function isAside(cells: string[], { names, valued, cells: headings }: Header): boolean {
  const width = names.length;
  const first = cells.map(tidy).find(Boolean)!;
  if (width === 1) return first === headings[0] && valued[0];
  if (TOTAL.test(first) && (valued.includes(true) || cells.length < width)) return true;
  if (valued[0] && STATISTIC.test(tidy(cells[0]))) return true;
  if (headings.length && headings.every((name, i) => name === tidy(cells[i] ?? ''))) return true;
  if (cells.every((cell) => RULE.test(cell) || !cell)) return true;
  if (marksMissing(first) || (cells.length === width && cells.slice(1).some(Boolean))) return false;
  const hasValue = cells.some((cell) => looksLikeValue(tidy(cell)));
  return valued[0]
    ? !looksLikeValue(first) && (!hasValue || cells.length !== width)
    : valued.includes(true) && !hasValue && first.includes(' ');
}

/** Where each column stands, if the row is the header again in another order, as in exports joined end to end. */
export function newOrder(cells: string[], { cells: headings }: Header): number[] | null {
  if (cells.length !== headings.length || !headings.includes(tidy(cells[0]))) return null;
  const tidied = cells.map(tidy);
  const places = headings.map((name) => tidied.indexOf(name));
  return !places.includes(-1) && new Set(places).size === places.length ? places : null;
}

/** Whether the first column tells the time or counts the rows. */
export function startsWithTime({ records }: Head): boolean {
  const firsts = bodyOf(records)
    .map(({ cells }) => cells[0])
    .filter(Boolean);
  return firsts.every((cell, i) =>
    Number.isNaN(+cell)
      ? looksLikeValue(cell) && /\d[-/:. ].*[-/:. ]/.test(cell)
      : i === 0 || +cell > +firsts[i - 1],
  );
}

export function isDoubleSpaced({ records }: Head): boolean {
  return records.length > 2 && records.slice(2).every(({ line }, i) => line > records[i + 1].line + 1);
}
