import type { FoldLayout } from '../contract/reports/block-sizes';
import { formatCount, formatRows, plural } from '../contract/reports/wording';
import type { Clock } from '../statistics/blocks/clock';
import { type FoldPlan, rowsWithin } from '../statistics/blocks/folds';
import { countRows } from '../statistics/regression/design';
import type { Table } from '../table/table';
import { isPanel } from './clock';

function describe(
  { timeline }: Table,
  clock: Clock,
  { scheme, gap, folds }: FoldPlan,
  panel: boolean,
): string {
  if (folds.length === 0) return `A gap of ${plural(gap, 'row')} leaves no rows to train on.`;
  const tested = countRows(folds.flatMap(({ test }) => rowsWithin(clock, test)));
  const side = scheme === 'forward' ? 'before' : 'on each side of';
  return (
    `${plural(folds.length, `${scheme} fold`)} of about ${formatCount(tested / folds.length)} rows` +
    `${panel ? ', cut at the same times in every series' : ''}, with ` +
    `${gap ? `${formatRows(gap, timeline.step)} left out ${side} the test rows` : 'no gap'}.`
  );
}

/** A plan as it is drawn, exported and written as code. `clock` is the one that it was made from. */
export function foldLayout(
  table: Table,
  clock: Clock,
  plan: FoldPlan,
  panel = isPanel(table.timeline),
): FoldLayout {
  const { scheme, folds } = plan;
  return { scheme, length: clock.length, panel, folds, sentence: describe(table, clock, plan, panel) };
}

/** The edges of contiguous folds, as `BlockDetails` gives them. Other tools know nothing of holes, so those are not counted. */
export function foldEdges({ timeline }: Table, { length }: Clock, { folds }: FoldPlan): number[][] {
  const { rowAt } = timeline;
  const counted = (tick: number): number => {
    if (!rowAt || isPanel(timeline)) return tick;
    let rows = 0;
    for (let position = 0; position < tick; position++) if (rowAt[position] >= 0) rows++;
    return rows;
  };
  return folds.map(({ train, test: [{ start, end }] }) => {
    const earlier = train.find((span) => span.end <= start)?.end ?? 0;
    const later = train.find((span) => span.start >= end)?.start ?? length;
    return [earlier, start, end, later].map(counted);
  });
}
