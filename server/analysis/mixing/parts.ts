import { answerPlot, seriesPlots, shownSeries } from '../../contract/reports/answer';
import { checksTable } from '../../contract/reports/checks';
import type { SeriesReport } from '../../contract/reports/mixing';
import type { Part, TextTable } from '../../contract/reports/parts';
import { blockFacts, seriesFacts } from '../../contract/reports/mixing-facts';
import { leadLagParts } from '../lead-lag/parts';

const LAGS_LISTED = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 5000];

function curveDigest({ beta, floor, histogram }: SeriesReport): TextTable {
  const lags = LAGS_LISTED.filter((lag) => lag <= beta.length);
  const row = (label: string, values: number[]): string[] => [
    label,
    ...lags.map((lag) => values[lag - 1].toFixed(3)),
  ];
  return {
    header: ['lag', ...lags.map(String)],
    rows: [row('β', beta), ...(histogram ? [row('floor', floor)] : [])],
  };
}

export function seriesParts(series: SeriesReport): Part[] {
  const shown = shownSeries(series);
  const { column, transforms, verdict, summary, findings, basis, histogram, beta } = shown;
  const name = [column, ...transforms, ...(series.remainder ? ['remainder'] : [])].join(', ');
  const curve: Part[] = beta.length
    ? [{ type: 'plot', plot: answerPlot(series), digest: curveDigest(shown) }]
    : [];
  const asRecorded: Part[] = [
    { type: 'text', sentences: [`As recorded: ${series.verdict}. ${series.summary}`] },
    {
      type: 'choices',
      choices: [{ label: 'Answer for the series as recorded', options: { structure: 'none' } }],
    },
  ];
  return [
    { type: 'lead', title: `${name}: ${verdict}`, summary, findings },
    { type: 'choices', choices: series.remedies },
    { type: 'facts', facts: [...blockFacts(shown), ...seriesFacts(shown)] },
    ...(shown.blocks ? [] : [{ type: 'table', table: checksTable(shown.checks) } as const]),
    ...curve,
    ...leadLagParts(series.joint?.leadLag),
    ...seriesPlots(series).map((plot): Part => ({ type: 'plot', plot })),
    { type: 'text', sentences: histogram ? [basis, histogram.bound.sentence] : [basis] },
    ...(series.remainder ? asRecorded : []),
  ];
}
