import Papa from 'papaparse';
import type { Content } from './content';

/** NaN, like nothing at all, is written as an empty cell. */
export type CsvCell = string | number | null | undefined;

export interface CsvTable {
  header: string[];
  rows(): Iterable<CsvCell[]>;
}

/** Few enough for their garbage to die young. */
const ROWS_A_PIECE = 256;

/** Text that a spreadsheet would take for a formula gets a leading apostrophe. Numbers are left as they are. */
function lines(rows: CsvCell[][]): string {
  const cells = rows.map((row) => row.map((cell) => (Number.isNaN(cell) ? undefined : cell)));
  return `${Papa.unparse(cells, { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}

/** Two exports of one kind may differ in how many numbered columns they have, as folds do. */
const unnumbered = (text: string): string => text.split('\n', 1)[0].replace(/(,[a-z]+_)\d+(?:\1\d+)*/g, '$1');

export function csvContent({ header, rows }: CsvTable): Content {
  return {
    *pieces() {
      let piece: CsvCell[][] = [header];
      for (const row of rows()) {
        if (piece.length === ROWS_A_PIECE) {
          yield lines(piece);
          piece = [];
        }
        piece.push(row);
      }
      yield lines(piece);
    },
    resembles: (start) => unnumbered(start) === unnumbered(lines([header])),
  };
}
