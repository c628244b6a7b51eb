// Which lines of delimited text are rows of data at a glance, one by one and in bulk.
import { delimiterCharacters, type PlainLines, type PlainTarget } from '../../source';
import { NEWLINE } from '../../utf8';
import { type Field, type LineLayout, scanLines } from '../scanner';
import { TOTAL } from './asides';
import { startsLikeNumber } from './head';
import type { RowPlan } from './row-plan';

/** A total, a comment or the header again may have numbers in it, so its first cell must tell. */
function startsRow(first: string, { header, dialect }: RowPlan): boolean {
  const text = first.trimStart();
  return (
    first !== header.cells[0] && !TOTAL.test(text) && !dialect.comments.some((mark) => text.startsWith(mark))
  );
}

export function isPlain(cells: string[], plan: RowPlan): boolean {
  const { header, firstValued } = plan;
  if (cells.length !== header.names.length || firstValued < 0) return false;
  return startsLikeNumber(cells[firstValued]) && (firstValued === 0 || startsRow(cells[0], plan));
}

function layoutOf(
  { dialect, header, firstValued, alwaysTimed }: RowPlan,
  targets: PlainTarget[],
): LineLayout {
  const width = header.names.length;
  const checked: Field[] = [{ place: width - 1 }, { place: firstValued }];
  if (firstValued > 0) checked.push({ place: 0, spelling: 'label' });
  const byPlace: Field[] = [];
  for (const field of [...checked, ...targets]) byPlace[field.place] = field;
  const delimiter = delimiterCharacters[dialect.delimiter].charCodeAt(0);
  const lenient = !alwaysTimed && header.shapes[firstValued + 1] === 'number';
  return {
    fields: byPlace.filter(Boolean),
    shortestLine: width,
    scan: ({ scanDelimited }, textEnd) => scanDelimited(textEnd, delimiter, firstValued, lenient),
    cellOf: (text, quoted) => (quoted ? text.replaceAll('""', '"') : text),
  };
}

/** The lines up to the first that is not plain. */
export function scanPlainLines(lines: Uint8Array, plan: RowPlan, targets: PlainTarget[]): PlainLines | null {
  if (plan.firstValued < 0) return null;
  const layout = layoutOf(plan, targets);
  const scanned = scanLines(lines, layout);
  if (!scanned || plan.firstValued === 0) return scanned;
  const aside = scanned.columns[0]!.leftovers.find(({ cell }) => !startsRow(String(cell), plan));
  return aside ? scanLines(lines.subarray(0, lines.lastIndexOf(NEWLINE, aside.start) + 1), layout) : scanned;
}
