import { range } from 'd3-array';
import { expect, it } from 'vitest';
import { readTable } from '../../../server/table/read';
import { textSource } from '../../../server/table/source';

/** The stated size is enough to refuse it, so the columns hold only their first rows. */
function read(rows: number, width: number) {
  const columns = range(width).map((j) => ({
    name: `x${j}`,
    kind: 'numbers' as const,
    values: Float64Array.of(1.5, 2.5),
  }));
  return readTable([{ name: 'large', origin: { format: 'Parquet' }, rows, columns }], {});
}

it.each([
  [30_000_001, 1, /too many rows: the limit is 30,000,000/],
  [25_000_001, 10, /too many cells: the limit is 250,000,000/],
])('refuses %i rows of %i columns', (rows, width, message) =>
  expect(() => read(rows, width)).toThrow(message),
);

it('refuses a row of millions of cells', () =>
  expect(() => readTable([textSource('a.csv', `x\n${'1.5,'.repeat(2 ** 20)}\n`)], {})).toThrow(
    /too many columns/,
  ));

it('refuses too many cells of text by its lines, before the rows are read', () => {
  const line = (cell: (k: number) => string) => `${range(2000).map(cell)}\n`;
  const head = line((k) => `x${k}`) + line((k) => `${k % 7}.5`).repeat(200);
  // The lines of words below would have been skipped, had they been read. The size is that of full rows.
  const source = { ...textSource('a.csv', head + 'words\n'.repeat(126_000)), size: 630 * head.length };
  expect(() => readTable([source], {})).toThrow(/too many cells/);
});
