import type { TimeStep } from '../../contract/reports/inspect';
import type { LeadLagReport } from '../../contract/reports/lead-lag';
import type { PlotLayer } from '../../contract/reports/plot';
import { formatNumber, formatPercent, formatRows } from '../../contract/reports/wording';
import { FEWEST_ROWS, type Link, type LeadLag, leadLagOf } from '../../statistics/lead-lag/lead-lag';
import type { Step } from '../../statistics/preparation/steps';
import { countPresent } from '../../statistics/series/series';
import type { Table } from '../../table/table';
import type { AnalysisContext } from '../context';
import { timingOf } from '../timing';
import { preparedColumn } from '../preparation';

interface Direction extends Link {
  earlier: string;
  later: string;
}

/** Columns whose innovations correlate more than this are said to move together. */
const TOGETHER = 0.2;

function detailOf({ earlier, later, from, to, peak }: Direction): string {
  const cause = from === 'level' ? `a rise in "${earlier}"` : `a large value of "${earlier}", high or low,`;
  const up = peak!.sign > 0;
  const effect = to === 'level' ? (up ? 'a rise' : 'a fall') : up ? 'larger moves' : 'smaller moves';
  return `${cause} is followed by ${effect} in "${later}". That lag explains ${formatPercent(peak!.share)} of what the past of "${later}" leaves open`;
}

function sentenceOf(
  [forward, backward]: Direction[],
  { leader, sameRow }: LeadLag,
  step: TimeStep | null,
): string {
  const lagOf = ({ peak }: Direction): string => formatRows(peak!.lag, step);
  if (leader === null) {
    const together =
      Math.abs(sameRow) > TOGETHER
        ? ` They move ${sameRow > 0 ? 'together' : 'against each other'} within the same row (${formatNumber(sameRow, 2)}).`
        : '';
    return `Neither leads: up to ${formatRows(forward.shares.length, step)} ahead, neither's past adds to what the other's own past tells.${together}`;
  }
  if (leader === 'both') {
    const each = [forward, backward].map(
      (direction) =>
        `"${direction.earlier}" tells ${formatPercent(direction.peak!.share)} of ${direction.to === 'level' ? '' : 'the size of moves in '}"${direction.later}" after ${lagOf(direction)}`,
    );
    return `Neither clearly leads, as each one's past tells of the other: ${each.join(', and ')}.`;
  }
  const [main, reverse] = leader === 'first' ? [forward, backward] : [backward, forward];
  const feedback = reverse.peak ? ` A weaker link runs back, after ${lagOf(reverse)}.` : '';
  return `"${main.earlier}" leads "${main.later}" by ${lagOf(main)}: ${detailOf(main)}.${feedback}`;
}

function layersOf({ earlier, later, to, shares, floor }: Direction, colour: number): PlotLayer[] {
  const x = shares.map((_, i) => i + 1);
  const percent = (values: number[]): number[] => values.map((value) => Number((100 * value).toPrecision(3)));
  return [
    {
      label: `${earlier} → ${later}${to === 'level' ? '' : ' (size)'}`,
      style: 'line',
      colour,
      x,
      y: percent(shares),
    },
    { label: `Noise floor for ${later}`, style: 'dotted', colour, x, y: percent(floor) },
  ];
}

/** Null unless there are two columns, of numbers and long enough. */
export function leadLagReport(
  table: Table,
  columns: string[],
  steps: Step[],
  context: AnalysisContext,
): LeadLagReport | null {
  if (columns.length !== 2) return null;
  return context.remember(JSON.stringify(['lead and lag', columns, steps]), () => {
    const series = columns.map((column) => preparedColumn(table, column, steps, context).series);
    if (series.some((each) => (each.levels?.length ?? 0) > 2 || countPresent(each) < FEWEST_ROWS))
      return null;
    context.progress('Looking for a lead');
    const { dates, times } = timingOf(table);
    const found = leadLagOf({ ...series[0], dates }, series[1].values, times);
    const directions: Direction[] = [
      { ...found.forward, earlier: columns[0], later: columns[1] },
      { ...found.backward, earlier: columns[1], later: columns[0] },
    ];
    const main = found.leader === 'first' ? directions[0] : found.leader === 'second' ? directions[1] : null;
    const { step } = table.timeline;
    return {
      leader: main?.earlier ?? null,
      lag: main?.peak?.lag ?? null,
      links: directions.flatMap(({ earlier, later, peak }) =>
        peak ? [{ from: earlier, to: later, lag: peak.lag, share: peak.share }] : [],
      ),
      plot: {
        id: 'lead-lag',
        title: 'Lead and lag',
        sentence: sentenceOf(directions, found, step),
        x: { label: 'Lag', scale: 'linear', step },
        y: { label: '% explained', scale: 'linear' },
        layers: directions.flatMap(layersOf),
      },
    };
  });
}
