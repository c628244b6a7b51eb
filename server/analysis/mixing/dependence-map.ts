import { resolveOptions } from '../../contract/options/definition';
import { type MixingOptions, mixingOptions } from '../../contract/options/mixing';
import type { DependenceMap } from '../../contract/reports/mixing';
import { formatNumber } from '../../contract/reports/wording';
import { excessTable } from '../../statistics/mixing/excess-table';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { answeredColumns } from './answer';
import { subjectsOf } from './subject';

/** Where the dependence of the first chosen column, or of its remainder, lies at one lag. */
export function dependenceMap(
  table: Table,
  given: MixingOptions,
  lag: number,
  context: AnalysisContext,
): DependenceMap {
  const [subject] = subjectsOf(table, resolveOptions(mixingOptions, given));
  const [series] = answeredColumns(table, subject, context);
  const { bins, excess, noise } = excessTable(series, lag);
  const labels = bins.map(({ low, high }) => {
    if (series.levels) return low === high ? series.levels[low] : 'others';
    return low === high ? formatNumber(low) : `${formatNumber(low)} to ${formatNumber(high)}`;
  });
  return { lag, labels, excess, noise };
}
