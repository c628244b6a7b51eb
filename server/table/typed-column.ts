import { sum } from 'd3-array';
import type { ReadingOptions } from '../contract/options/reading';
import type { Note } from '../contract/reports/notes';
import { UserError } from '../contract/user-error';
import { codesFor, namesColumn } from './column-options';
import type { FilledColumn } from './fill';
import { quotedList } from './quoted';
import type { Column } from './table';

/** Renumbers the labels commonest first. In order of appearance, their numbers would rise with time. */
function rankLabels({ builder, values }: FilledColumn, missingCodes: number[]): string[] {
  const labels = [...builder.labels]
    .filter(([text]) => !missingCodes.includes(Number(text)))
    .sort(([a, first], [b, second]) => second.count - first.count || (a < b ? -1 : 1));
  const rank = new Float64Array(builder.labels.size).fill(NaN);
  for (const [place, [, { code }]] of labels.entries()) rank[code] = place;
  for (let row = 0; row < values.length; row++) if (values[row] >= 0) values[row] = rank[values[row]];
  return labels.map(([text]) => text);
}

/** Enough to show the first rows. */
const TEXTS_KEPT = { count: 20, length: 60 };
/** Labels that occur less often than this on average are free text. */
const USES_OF_A_LABEL = 2;

export function typedColumn(filled: FilledColumn, options: ReadingOptions): Column {
  const { name, place, named, values, builder } = filled;
  const { format } = builder;
  const texts = [...builder.labels.keys()]
    .slice(0, TEXTS_KEPT.count)
    .map((text) => text.slice(0, TEXTS_KEPT.length));
  const common = { name, place, named, values, format, measured: false, texts };
  if (format.kind === 'number') return { ...common, kind: 'number' };
  const cells = sum(builder.labels.values(), ({ count }) => count);
  const repeats = USES_OF_A_LABEL * builder.labels.size <= cells || options.categories?.includes(name);
  if (format.kind === 'label' && repeats && !builder.overflowed)
    return { ...common, kind: 'category', levels: rankLabels(filled, codesFor(options, 'missing', name)) };
  const key = (['missing', 'keep'] as const).find((option) => namesColumn(options, option, name));
  if (key)
    throw new UserError(`"${name}" holds no numbers, so none can stand for missing.`, { options: [key] });
  return { ...common, kind: format.kind === 'label' ? 'text' : 'time' };
}

const MOST_NOTES = 20;

export function badCellNotes(columns: FilledColumn[]): Note[] {
  const affected = columns.filter(({ builder }) => builder.bad.count > 0);
  const notes = affected.slice(0, MOST_NOTES).flatMap(({ name, builder }) => {
    const wanted = builder.format.kind === 'number' ? 'finite number' : 'time';
    const example = builder.firstBadCell.slice(0, 30);
    return builder.bad.notes(
      'cell',
      (count, lines) =>
        `In "${name}", ${count} held no ${wanted} and became missing, such as "${example}" (${lines}).`,
    );
  });
  const rest = affected.slice(MOST_NOTES).map(({ name }) => name);
  return rest.length
    ? [...notes, { message: `Unreadable cells also became missing in ${quotedList(rest)}.` }]
    : notes;
}
