import type { SeriesReport } from '../../contract/reports/mixing';
import { UserError } from '../../contract/user-error';
import type { CsvTable } from '../../export/csv';
import type { Span } from '../../statistics/numerics/span';
import type { Table } from '../../table/table';
import { positionsOfRows, rowTable } from '../row-table';

/** The role in each fold of each row that is analysed. */
export function foldTable(table: Table, { column, blocks, blockDetails }: SeriesReport): CsvTable {
  if (!blocks || !blockDetails)
    throw new UserError(`"${column}" has no cross-validation gap, so there are no folds to export.`);
  const positionOf = positionsOfRows(table);
  const roleIn =
    ({ start, end }: Span) =>
    (row: number): string => {
      const position = positionOf(row);
      if (position >= start && position < end) return 'test';
      return position >= start - blocks.cvGap && position < end + blocks.cvGap ? 'gap' : 'train';
    };
  const roles = Object.fromEntries(blockDetails.folds.map((fold, k) => [`fold_${k + 1}`, roleIn(fold)]));
  return rowTable(table, roles, (row) => positionOf(row) >= 0);
}
