import type { CsvCell, CsvTable } from '../export/csv';
import type { Table } from '../table/table';

/** One line a row of the file, in its order: the row's index from 0, its line, and a cell for each column. */
export function rowTable(
  { lines }: Table,
  columns: Record<string, (row: number) => CsvCell>,
  included: (row: number) => boolean = () => true,
): CsvTable {
  const cells = Object.values(columns);
  return {
    header: ['row', 'line', ...Object.keys(columns)],
    *rows() {
      for (let row = 0; row < lines.length; row++)
        if (included(row)) yield [row, lines[row], ...cells.map((cellAt) => cellAt(row))];
    },
  };
}

/** The position of each row on the timeline, or −1 for a row that analyses leave out. */
export function positionsOfRows({ rows, timeline: { rowAt } }: Table): (row: number) => number {
  if (!rowAt) return (row) => row;
  const positions = new Int32Array(rows).fill(-1);
  rowAt.forEach((row, position) => {
    if (row >= 0) positions[row] = position;
  });
  return (row) => positions[row];
}
