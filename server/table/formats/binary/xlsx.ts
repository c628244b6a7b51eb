import { greatest, max, sum } from 'd3-array';
import readWorkbook, { type SheetData } from 'read-excel-file/universal';
import { MILLISECONDS } from '../../cells/dates';
import { type TextSource, textSource } from '../../source';
import { chosenTable } from '../other-tables';
import { type Bytes, sliceOf } from './bytes';
import { checkUnpackedSize } from './limits';
import { zipEntries } from './zip';

/** Excel stores a time of day as a moment before its first date. */
const FIRST_DATE = Date.UTC(1900, 0, 1);

/** Excel stores fractions of a day, and the library rounds them down, so a whole second can come out a millisecond short. */
function timeOf(date: Date): number {
  const time = date.getTime();
  return (time + 1) % MILLISECONDS.second === 0 ? time + 1 : time;
}

/** How much of an ISO time is needed to show this one. */
function lengthFor(time: number): number {
  if (time % MILLISECONDS.second) return 'yyyy-mm-ddThh:mm:ss.sss'.length;
  return (time % MILLISECONDS.day ? 'yyyy-mm-ddThh:mm:ss' : 'yyyy-mm-dd').length;
}

function cellText(cell: unknown, dateLength: number): string {
  if (cell instanceof Date) {
    const stamp = new Date(timeOf(cell)).toISOString().slice(0, dateLength);
    return timeOf(cell) < FIRST_DATE ? stamp.slice('yyyy-mm-ddT'.length) : stamp;
  }
  if (typeof cell !== 'string') return String(cell ?? '');
  const line = cell.replace(/[\r\n]+/g, ' ');
  return /["\t]/.test(line) ? `"${line.replaceAll('"', '""')}"` : line;
}

/**
 * Titles, names, units and totals are then found as in any text file. A column's dates are all written to the same
 * precision, as the readers of text expect.
 */
function tabSeparated(data: SheetData): string {
  const dateLengths = new Array<number>(max(data, ({ length }) => length) ?? 0).fill(0);
  for (const row of data) {
    row.forEach((cell: unknown, place) => {
      if (cell instanceof Date) dateLengths[place] = Math.max(dateLengths[place], lengthFor(timeOf(cell)));
    });
  }
  return data
    .map((row) => `${dateLengths.map((length, place) => cellText(row[place], length)).join('\t')}\n`)
    .join('');
}

/** Unless told, it takes the sheet with the most numbers: the first often holds only a description. */
export async function open(bytes: Bytes, table?: string): Promise<TextSource> {
  const { name } = bytes;
  checkUnpackedSize(name, bytes.size, 'workbook');
  const archive = sliceOf(bytes);
  checkUnpackedSize(
    name,
    sum(zipEntries(archive), (entry) => entry.originalSize),
    'workbook',
  );
  const sheets = await readWorkbook(archive.buffer);
  const tables = sheets.map(({ sheet }) => sheet);
  const chosen = chosenTable(tables, table);
  const numbersIn = (data: SheetData): number =>
    sum(data, (row) => sum(row, (cell) => Number(typeof cell === 'number')));
  const { sheet, data } =
    sheets.find(({ sheet }) => sheet === chosen) ?? greatest(sheets, ({ data }) => numbersIn(data))!;
  return {
    ...textSource(name, tabSeparated(data)),
    origin: { format: 'an Excel workbook', tables, table: sheet },
  };
}
