import type { FitOptions } from '../../contract/options/fit';
import { comparisonTable } from '../../contract/reports/fit-tables';
import { modelsTable } from '../../contract/reports/forecast';
import type { Part } from '../../contract/reports/parts';
import { formatCount, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import type { CsvTable } from '../../export/csv';
import type { Table } from '../../table/table';
import type { Outcome } from '../analysis';
import type { AnalysisContext } from '../context';
import { notesOnPredicting } from '../prediction';
import { placeCells, rowAtPosition, rowTable } from '../row-table';
import { type ForecastReport, reportOn } from './report';
import { type ForecastResult, forecastTable } from './result';

const FANS_ON_A_PAGE = 6;
const MODELS_LISTED = 5;
/** About what the layouts and forecasts hold. */
const BYTES = { row: 20, forecast: 200 };

function partsOf(report: ForecastReport): Part[] {
  const { target, summary, findings, facts, plots, forecasts, forecasting } = report;
  const models = modelsTable(forecasting);
  const unlisted = forecasts.length - forecasting.table.rows.length;
  return [
    { type: 'lead', title: `Forecast of ${target}`, summary, findings },
    { type: 'facts', facts },
    ...[...plots.slice(0, -1).slice(0, FANS_ON_A_PAGE), plots.at(-1)!].map((plot): Part => ({
      type: 'plot',
      plot,
    })),
    { type: 'table', table: forecasting.table },
    {
      type: 'text',
      sentences: unlisted ? [`Export the forecasts for the other ${formatCount(unlisted)}.`] : [],
    },
    { type: 'table', table: comparisonTable(report) },
    { type: 'table', table: { ...models, rows: models.rows.slice(0, MODELS_LISTED) } },
  ];
}

function forecastsCsv({ forecasts }: ForecastReport): CsvTable {
  const header = ['group', 'step', 'time', 'value', 'lower', 'upper'] as const;
  return { header: [...header], rows: () => forecasts.map((entry) => header.map((key) => entry[key])) };
}

/** The forecast for each row of the file to predict that is one of the steps. */
function predictionsFor(other: Table, { series, paths }: ForecastResult): (number | null)[] {
  const predictions = new Array<number | null>(other.rows).fill(null);
  series.forEach(({ ahead }, k) =>
    ahead.forEach((position, h) => {
      if (position >= 0) predictions[rowAtPosition(other, position)] = paths[k]?.values[h] ?? null;
    }),
  );
  return predictions;
}

function reportWith(other: Table, result: ForecastResult): ForecastReport {
  const predictions = predictionsFor(other, result);
  const lacking = predictions.filter((value) => value === null).length;
  const notes = notesOnPredicting(
    other,
    lacking
      ? [`There is no forecast for ${plural(lacking, 'row')}, not being among the steps of a series.`]
      : [],
  );
  return { ...reportOn(result), predictions, notes: [...result.table.notes, ...notes] };
}

/** The export of a fit that was given no steps. */
export function noForecasts(): never {
  throw new UserError('There are no forecasts until the steps to forecast are given.', {
    options: ['steps'],
  });
}

/** The answer of `fit` when it is given steps. */
export function forecastOutcome(table: Table, options: FitOptions, context: AnalysisContext): Outcome<'fit'> {
  const other = options.predict === undefined ? null : context.readAlike(table, options.predict);
  const bytes =
    BYTES.row * table.rows + BYTES.forecast * options.steps! * (table.timeline.groupNames.length || 1);
  // The file to predict may change while the table does not, so what rests on it is not kept.
  const report = other
    ? reportWith(other, forecastTable(table, other, options, context))
    : context.remember(
        `forecast ${JSON.stringify(options)}`,
        () => reportOn(forecastTable(table, table, options, context)),
        bytes,
      );
  return {
    report,
    parts: () => partsOf(report),
    tables: {
      forecasts: () => forecastsCsv(report),
      predictions: () =>
        rowTable(other!, { prediction: (row) => report.predictions![row], ...placeCells(other!) }),
      fitted() {
        throw new UserError('A forecast has no fitted values. Export the forecasts, or fit without steps.', {
          options: ['steps'],
        });
      },
    },
  };
}
