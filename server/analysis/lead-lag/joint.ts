import type { JointReport } from '../../contract/reports/lead-lag';
import type { Step } from '../../statistics/preparation/steps';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { preparedColumn } from '../preparation';
import { traceOf } from '../trace';
import { leadLagReport } from './report';

const COLUMNS_DRAWN = 4;

/** Each column under its own name, and for two of them which leads. Null for a single column. */
export function jointReport(
  table: Table,
  { columns, steps }: { columns: string[]; steps: Step[] },
  context: AnalysisContext,
): JointReport | null {
  if (columns.length < 2) return null;
  const plots = columns.slice(0, COLUMNS_DRAWN).map((column, k) => {
    const { x, y, axis, levels } = traceOf(table, preparedColumn(table, column, steps, context).series);
    const label = [column, ...steps.map(({ kind }) => kind)].join(', ');
    return {
      id: `joint-series-${k}`,
      title: label,
      sentence: `Column ${k + 1} of ${columns.length}.`,
      x: { label: axis === 'time' ? 'Time' : 'Row', scale: axis === 'time' ? axis : ('linear' as const) },
      y: { label, scale: 'linear' as const, levels },
      layers: [{ label, style: 'line' as const, colour: k, x, y }],
    };
  });
  return { leadLag: leadLagReport(table, columns, steps, context), plots };
}
