import type { Note } from '../../../contract/reports/notes';
import { listed, plural } from '../../../contract/reports/wording';
import { tidy } from '../../cells/missing';
import { TABLES_OFFERED } from '../other-tables';
import { type HeadRecord, startsLikeNumber } from './head';
import type { Delimiter } from './tokenise';

/** One of several tables in a text file. */
export interface TablePlace {
  /** The line of its names, or else of its first row. */
  line: number;
  rows: number;
}

export interface FoundTable extends TablePlace {
  firstRow: string[];
  heading?: string[];
  /** The other lines of words just above it. */
  titles: string[][];
}

/** Fewer rows of values under a line of words are a total or a footnote. */
export const FEWEST_TABLE_ROWS = 3;
const TITLES_KEPT = 10;

/** Finds rows of values, equally wide, that follow lines of words. It is given each line that is not blank. */
export class TableFinder {
  readonly tables: FoundTable[] = [];
  private words: HeadRecord[] = [];
  private current: FoundTable | null = null;

  constructor(private readonly delimiter: Delimiter) {}

  /** Returns a table when it has just proved to be one. */
  add(cells: string[], line: number): FoundTable | null {
    const values = cells.filter(startsLikeNumber).length;
    if (values === 0 || (this.delimiter === 'spaces' && 2 * values < cells.length)) {
      this.words = [...this.words.slice(1 - TITLES_KEPT), { cells: cells.map(tidy), line }];
      this.current = null;
      return null;
    }
    if (this.current?.firstRow.length !== cells.length) this.current = this.opened(cells, line);
    const table = this.current;
    if (!table) return null;
    table.rows++;
    if (table.rows !== FEWEST_TABLE_ROWS || table === this.tables.at(-1)) return null;
    this.tables.push(table);
    return table;
  }

  private opened(firstRow: string[], line: number): FoundTable | null {
    const words = this.words.splice(0);
    const width = firstRow.length;
    const names = ({ cells }: HeadRecord): boolean =>
      Math.abs(cells.length - width) <= 1 &&
      cells.length >= Math.min(2, width) &&
      new Set(cells.filter(Boolean)).size >= Math.max(width / 2, Math.min(2, width - 1));
    const heading = words[words.findLastIndex((record) => !names(record)) + 1];
    const last = this.tables.at(-1);
    if (!heading && last?.firstRow.length === width) return last;
    if (words.length === 0) return null;
    const titles = words.filter((record) => record.line < (heading?.line ?? line)).map(({ cells }) => cells);
    return { line: heading?.line ?? line, rows: 0, firstRow, heading: heading?.cells, titles };
  }
}

/** Offers the tables other than the one at this place in the list. */
export function tableNotes(tables: TablePlace[], chosen: number): Note[] {
  const others = tables.flatMap((table, i) => (i === chosen ? [] : [{ ...table, number: i + 1 }]));
  if (others.length === 0) return [];
  const places = others.map(({ line, rows }) => `${plural(rows, 'row')} from line ${line}`);
  return [
    {
      message: `The file holds ${tables.length} tables, and the one from line ${tables[chosen].line} was read. Left out: ${listed(places, 3)}.`,
      line: others[0].line,
      choices: others.slice(0, TABLES_OFFERED).map(({ number, line, rows }) => ({
        label: `Read table ${number} (${plural(rows, 'row')} from line ${line})`,
        options: { table: String(number) },
      })),
    },
  ];
}
