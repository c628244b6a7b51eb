import { betaPlot, tracePlot } from '../../contract/reports/beta-plot';
import { checksTable } from '../../contract/reports/checks';
import type { SeriesReport } from '../../contract/reports/mixing';
import type { Part, TextTable } from '../../contract/reports/parts';
import { blockFacts, seriesFacts } from '../../contract/reports/mixing-facts';

function curveDigest({ beta, floor, histogram }: SeriesReport): TextTable {
  const lags = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000, 5000].filter((lag) => lag <= beta.length);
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
  const { column, transforms, verdict, summary, findings, remedies, basis, histogram, beta } = series;
  const curve: Part[] = beta.length
    ? [{ type: 'plot', plot: betaPlot(series), digest: curveDigest(series) }]
    : [];
  return [
    { type: 'lead', title: `${[column, ...transforms].join(', ')}: ${verdict}`, summary, findings },
    { type: 'choices', choices: remedies },
    { type: 'facts', facts: [...blockFacts(series), ...seriesFacts(series)] },
    ...(series.blocks ? [] : [{ type: 'table', table: checksTable(series.checks) } as const]),
    ...curve,
    { type: 'plot', plot: tracePlot(series) },
    { type: 'text', sentences: histogram ? [basis, histogram.bound.sentence] : [basis] },
  ];
}
