import type { Format } from './cells/format';
import { fillColumns, understanding } from './fill';
import { openRows } from './open-rows';
import type { LaterRows, Reading, TextSource } from './source';

/**
 * Reads a text that is a file's first `headLines` lines followed by its later half, and returns that half's rows.
 * Null if there is anything to say about them, which is then left to the thread that reads the whole file.
 */
export function laterRows(
  source: TextSource,
  options: Reading,
  formats: Map<string, Format>,
  headLines: number,
): LaterRows | null {
  const rows = openRows(source, options);
  const { columns, lines, files, notes } = fillColumns(
    [{ name: source.name, rows }],
    (name) => formats.get(name) ?? null,
  );
  const first = lines.findIndex((line) => line > headLines);
  const eventful =
    notes.length > 0 ||
    files[0].warmUpEnd > 0 ||
    columns.some(({ builder }) => builder.bad.count > 0 || builder.overflowed);
  if (eventful || first < 0) return null;
  return {
    understood: understanding(rows),
    lines: lines.subarray(first).map((line) => line - headLines),
    columns: columns.map(({ values, builder }) => ({
      values: values.subarray(first),
      labels: [...builder.labels.keys()],
      examples: builder.examples,
    })),
  };
}
