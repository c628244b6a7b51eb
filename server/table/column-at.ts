import { bisectRight } from 'd3-array';
import { getLocation } from 'jsonc-parser';
import { recordsOf } from './formats/delimited/tokenise';
import type { JsonPattern, Layout } from './source';
import type { Column, Table } from './table';

/** A file's text with the offset at which each line starts. */
export interface IndexedText {
  text: string;
  lineStarts: number[];
}

export function indexText(text: string): IndexedText {
  const lineStarts = [0];
  for (const { index, 0: ending } of text.matchAll(/\r\n?|\n/g)) lineStarts.push(index + ending.length);
  return { text, lineStarts };
}

function delimitedPlace(
  table: Table,
  layout: Layout & { format: 'delimited' },
  { text, lineStarts }: IndexedText,
  line: number,
  offset: number,
): number {
  const { lines } = table.resampled ?? table;
  const rowLine = lines[bisectRight(lines, line) - 1];
  const inHeader = layout.headerLine > 0 && line >= layout.headerLine && rowLine === undefined;
  if (!inHeader && rowLine === undefined) return -1;
  let before = text.slice(lineStarts[(inHeader ? line : rowLine) - 1], offset).replace(/\r\n?/g, '\n');
  if (line === layout.headerLine) before = before.replace(/^ *[#%](?:! FIELDS)? */, '');
  else if (inHeader && /^ *[#%@]/.test(`${before}${text[offset]}`)) return -1;
  // A letter stands for the cell under the cursor, which may have no character before it yet.
  const records = recordsOf(before.endsWith('"') ? before : `${before}x`, layout.delimiter);
  return records.length === 1 ? records[0].length - 1 + (inHeader ? layout.headerShift : 0) : -1;
}

function jsonPlace(patterns: JsonPattern[], text: string, offset: number): number {
  const { path } = getLocation(text, offset);
  return patterns.findIndex(
    (pattern) => pattern.length <= path.length && pattern.every((key, i) => key === null || key === path[i]),
  );
}

/** The column at a 1-based line and a 0-based UTF-16 character, or null where there is none. */
export function columnAt(table: Table, indexed: IndexedText, line: number, character: number): Column | null {
  const { layout } = table;
  const { text, lineStarts } = indexed;
  if (layout.format === 'raw' || line > lineStarts.length) return null;
  const start = lineStarts[line - 1];
  const end = lineStarts[line] ?? text.length;
  const offset = Math.min(start + character, end);
  let place: number;
  if (layout.format === 'delimited') place = delimitedPlace(table, layout, indexed, line, offset);
  else if (layout.format === 'json') place = jsonPlace(layout.patterns, text, offset);
  else place = jsonPlace(layout.patterns, text.slice(start, end), character);
  return place < 0 ? null : (table.columns.find((column) => column.place === place) ?? null);
}
