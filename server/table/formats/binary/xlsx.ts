import { greatest, sum } from 'd3-array';
import readWorkbook, { type SheetData } from 'read-excel-file/universal';
import type { Cell, TextSource } from '../../source';
import { chosenTable } from '../other-tables';
import { sheetSource } from '../raw';
import { type Bytes, sliceOf } from './bytes';
import { checkUnpackedSize } from './limits';
import { MILLISECONDS } from './stored-column';
import { zipEntries } from './zip';

/** Excel stores a time of day as a moment before its first date. */
const FIRST_DATE = Date.UTC(1900, 0, 1);

/** Excel stores fractions of a day, and the library rounds them down, so a whole second can come out a millisecond short. */
function timeOf(date: Date): number {
  const time = date.getTime();
  return (time + 1) % MILLISECONDS.second === 0 ? time + 1 : time;
}

/** A column's dates are all written to the same precision, as the readers of text expect. */
function cellsOf(data: SheetData): Cell[][] {
  const lengths: number[] = [];
  const lengthFor = (time: number): number =>
    (time % MILLISECONDS.second
      ? 'yyyy-mm-ddThh:mm:ss.sss'
      : time % MILLISECONDS.day
        ? 'yyyy-mm-ddThh:mm:ss'
        : 'yyyy-mm-dd'
    ).length;
  for (const row of data) {
    for (const [place, cell] of row.entries())
      if (cell instanceof Date) lengths[place] = Math.max(lengths[place] ?? 0, lengthFor(timeOf(cell)));
  }
  return data.map((row) =>
    row.map((cell: unknown, place) => {
      if (!(cell instanceof Date)) return cell?.toString();
      const stamp = new Date(timeOf(cell)).toISOString().slice(0, lengths[place]);
      return timeOf(cell) < FIRST_DATE ? stamp.slice('yyyy-mm-ddT'.length) : stamp;
    }),
  );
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
  return sheetSource(name, { format: 'an Excel workbook', tables, table: sheet }, cellsOf(data));
}
