import type { FitReport } from '../../contract/reports/fit';
import {
  assumptionsTable,
  coefficientsTable,
  comparisonTable,
  importanceTable,
} from '../../contract/reports/fit-tables';
import type { Part } from '../../contract/reports/parts';
import { formatNumber } from '../../contract/reports/wording';

const PREDICTIONS_SHOWN = 10;

function predictionParts({ predictions }: FitReport): Part[] {
  if (!predictions) return [];
  const first = predictions
    .slice(0, PREDICTIONS_SHOWN)
    .map((value) => (value === null ? 'none' : formatNumber(value, 6)));
  const more = predictions.length > PREDICTIONS_SHOWN ? '  … (export the predictions for the rest)' : '';
  return [{ type: 'text', sentences: [`Predictions: ${first.join('  ')}${more}`] }];
}

export function fitParts(report: FitReport): Part[] {
  const { target, summary, findings, facts, details, plots, effects, theory } = report;
  return [
    { type: 'lead', title: `Fit of ${target}`, summary, findings },
    { type: 'table', table: comparisonTable(report) },
    { type: 'facts', facts: [...facts, ...details] },
    { type: 'table', table: coefficientsTable(report) },
    { type: 'table', table: importanceTable(report) },
    ...[...effects, ...plots].map((plot): Part => ({ type: 'plot', plot })),
    { type: 'table', table: assumptionsTable(report) },
    ...theory.flatMap(({ title, sentence, table }): Part[] => [
      { type: 'text', title, sentences: [sentence] },
      ...(table ? [{ type: 'table', table } as const] : []),
    ]),
    ...predictionParts(report),
  ];
}
