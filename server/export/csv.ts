import Papa from 'papaparse';
import type { MixingReport, SeriesReport } from '../reports/mixing';
import { UserError } from '../user-error';

/** Text that a spreadsheet would take for a formula gets a leading apostrophe. Numbers are left as they are. */
function csv(fields: string[], data: (string | number | undefined)[][]): string {
  const cells = data.map((row) => row.map((cell) => (Number.isNaN(cell) ? undefined : cell)));
  return `${Papa.unparse({ fields, data: cells }, { newline: '\n', escapeFormulae: /^[=+\-@\t\r]/ })}\n`;
}

export function curveCsv({ series }: MixingReport): string {
  const rows = series.flatMap(({ column, beta, lower, upper, floor, acf, measuredLags }) =>
    beta.map((value, i) => [
      column,
      i + 1,
      value,
      lower[i],
      upper[i],
      floor[i],
      acf[i],
      String(i < measuredLags),
    ]),
  );
  return csv(['column', 'lag', 'beta', 'lower', 'upper', 'floor', 'abs_acf', 'measured'], rows);
}

/** One line a row of the file: its 0-based index, its line, and its role in each fold. */
export function foldsCsv(
  { column, blocks, blockDetails }: SeriesReport,
  lines: Uint32Array,
  rowAt: Int32Array | null,
): string {
  if (!blocks || !blockDetails)
    throw new UserError(`"${column}" has no cross-validation gap, so there are no folds to export.`);
  const { folds, length } = blockDetails;
  const roleAt = (position: number, { start, end }: (typeof folds)[number]): string =>
    position >= start && position < end
      ? 'test'
      : position >= start - blocks.cvGap && position < end + blocks.cvGap
        ? 'gap'
        : 'train';
  const rows: (string | number)[][] = [];
  for (let position = 0; position < length; position++) {
    const row = rowAt ? rowAt[position] : position;
    if (row >= 0) rows.push([row, lines[row], ...folds.map((fold) => roleAt(position, fold))]);
  }
  return csv(
    ['row', 'line', ...folds.map((_, k) => `fold_${k + 1}`)],
    rows.sort((a, b) => Number(a[0]) - Number(b[0])),
  );
}

/** One line a row of the file, in its order. */
export function rowsCsv(lines: Uint32Array, columns: Record<string, Float64Array>): string {
  const values = Object.values(columns);
  return csv(
    ['row', 'line', ...Object.keys(columns)],
    Array.from(lines, (line, row) => [row, line, ...values.map((column) => column[row])]),
  );
}
