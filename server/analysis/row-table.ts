import { formatTime } from '../contract/reports/wording';
import type { CsvCell, CsvTable } from '../export/csv';
import { columnNamed } from '../table/series-of';
import type { Table } from '../table/table';

type Cells = Record<string, (row: number) => CsvCell>;

/** One line a row of the file, in its order: the row's index from 0, its line, and a cell for each column. */
export function rowTable(
  { lines }: Table,
  columns: Cells,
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

/** The row of the file at a position of the timeline, or −1 in a hole. */
export function rowAtPosition({ timeline }: Table, position: number): number {
  return position < 0 ? -1 : (timeline.rowAt?.[position] ?? position);
}

/** The rows that have a place on the timeline. */
export function placedRows({ rows, timeline: { rowAt } }: Table): number {
  return rowAt ? rowAt.filter((row) => row >= 0).length : rows;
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

function timeCells(table: Table): Cells {
  const { times, timeColumn } = table.timeline;
  if (times) return { time: (row) => formatTime(times[row]) };
  if (timeColumn === null) return {};
  const { values } = columnNamed(table, timeColumn);
  return { time: (row) => values[row] };
}

function seriesCells(table: Table): Cells {
  const { runs, seriesNames } = table.timeline;
  if (seriesNames.length === 0) return {};
  const groupOf = new Int32Array(table.rows).fill(-1);
  for (const { start, end, group } of runs) {
    for (let position = start; position < end; position++) {
      const row = rowAtPosition(table, position);
      if (row >= 0) groupOf[row] = group;
    }
  }
  return { series: (row) => seriesNames[groupOf[row]] };
}

/** The columns `time`, `series` and `file`, each where the table has several. */
export function placeCells(table: Table): Cells {
  const { files } = table;
  const file: Cells = { file: (row) => files.find(({ end }) => row < end)!.name };
  return { ...timeCells(table), ...seriesCells(table), ...(files.length > 1 && file) };
}

/** The rows that are analysed, series by series and in time order, with cells that are given by position. */
export function timelineTable(
  table: Table,
  columns: Record<string, (position: number) => CsvCell>,
): CsvTable {
  const { runs } = table.timeline;
  const places = placeCells(table);
  const [byRow, byPosition] = [places, columns].map((cells) => Object.values(cells));
  return {
    header: ['row', 'line', ...Object.keys(places), ...Object.keys(columns)],
    *rows() {
      for (let position = 0; position < runs.at(-1)!.end; position++) {
        const row = rowAtPosition(table, position);
        if (row < 0) continue;
        const place = byRow.map((cellAt) => cellAt(row));
        yield [row, table.lines[row], ...place, ...byPosition.map((cellAt) => cellAt(position))];
      }
    },
  };
}
