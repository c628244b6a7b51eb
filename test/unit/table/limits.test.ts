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
