import type { SeriesReport } from '../../contract/reports/mixing';
import { UserError } from '../../contract/user-error';
import type { CsvTable } from '../../export/csv';
import type { Fold } from '../../statistics/blocks/folds';
import type { Span } from '../../statistics/numerics/span';
import type { Table } from '../../table/table';
import { clockOf } from '../clock';
import { positionsOfRows, rowTable } from '../row-table';

const covers = (spans: Span[], tick: number): boolean =>
  spans.some(({ start, end }) => start <= tick && tick < end);

/** The role in each fold of each row that is analysed. */
export function foldTable(table: Table, { column, blockDetails }: SeriesReport): CsvTable {
  if (!blockDetails)
    throw new UserError(`"${column}" has no cross-validation gap, so there are no folds to export.`);
  const { scheme, folds, sentence } = blockDetails;
  if (folds.length === 0) throw new UserError(sentence, { options: ['horizon'] });
  const positionOf = positionsOfRows(table);
  const { ticks } = clockOf(table);
  const roleIn =
    ({ train, test }: Fold) =>
    (row: number): string => {
      const tick = ticks[positionOf(row)];
      if (covers(test, tick)) return 'test';
      if (covers(train, tick)) return 'train';
      return scheme === 'forward' && tick >= test[0].end ? 'unused' : 'gap';
    };
  const roles = Object.fromEntries(folds.map((fold, k) => [`fold_${k + 1}`, roleIn(fold)]));
  return rowTable(table, roles, (row) => positionOf(row) >= 0);
}
