import { resolveOptions } from '../../contract/options/definition';
import { type FitOptions, fitOptions } from '../../contract/options/fit';
import type { FitReport } from '../../contract/reports/fit';
import { completePositions, valuesAt } from '../../statistics/regression/design';
import { inDataUnits } from '../../statistics/regression/regress';
import type { Table } from '../../table/table';
import type { Analysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { forecastOutcome, noForecasts } from '../forecast/outcome';
import { placeCells, rowTable } from '../row-table';
import { fitModel, type FittedModel } from './fitted-model';
import { fitParts } from './parts';
import { inFileOrder, type Prediction, predictRows } from './predictions';
import { reportOn } from './report';

type RowValues = Record<'actual' | 'fitted' | 'residual' | 'held_out', Float64Array>;

function rowValues(table: Table, model: FittedModel): RowValues {
  const target = [{ values: model.response.actual.values, lag: 0 }];
  const known = completePositions(target, table.timeline.runs);
  const actual = inFileOrder(table, known, valuesAt(target, known)[0]);
  const [fitted, heldOut] = [model.fitted, model.heldOut.predictions].map((values) =>
    inFileOrder(table, model.placement.positions, inDataUnits(model, values)),
  );
  return { actual, fitted, residual: actual.map((value, row) => value - fitted[row]), held_out: heldOut };
}

/** A fitted model with what can be asked of it. Rows are in file order, and NaN where there is no value. */
export interface FitResult {
  report: FitReport;
  predict(other: Table): Prediction;
  rows(): RowValues;
}

/** About what a fitted model keeps: its inputs, predictions and residuals. */
const BYTES_A_ROW = 200;

/** Regularized least squares, validated with a gap that the data's own mixing sets. */
export function fit(table: Table, given: FitOptions, context: AnalysisContext): FitResult {
  const options = { ...resolveOptions(fitOptions, given), predict: undefined };
  return context.remember(
    `fit ${JSON.stringify(options)}`,
    () => {
      const model = fitModel(table, options, context);
      return {
        report: reportOn(table, model),
        predict: (other) => predictRows(model, table, other),
        rows: () => rowValues(table, model),
      };
    },
    BYTES_A_ROW * table.rows,
  );
}

export const analysis: Analysis<'fit'> = {
  run(table, options, context) {
    if (options.steps !== undefined) return forecastOutcome(table, options, context);
    const other = options.predict === undefined ? null : context.readAlike(table, options.predict);
    const result = fit(table, options, context);
    const prediction = other && result.predict(other);
    const report = {
      ...result.report,
      predictions:
        prediction && Array.from(prediction.values, (value) => (Number.isNaN(value) ? null : value)),
      notes: [...table.notes, ...(prediction?.notes ?? [])],
    };
    return {
      report,
      parts: () => fitParts(report),
      tables: {
        forecasts: noForecasts,
        fitted() {
          const columns = Object.entries(result.rows()).map(([name, values]) => [
            name,
            (row: number) => values[row],
          ]);
          return rowTable(table, { ...Object.fromEntries(columns), ...placeCells(table) });
        },
        predictions: () =>
          rowTable(other!, { prediction: (row) => prediction!.values[row], ...placeCells(other!) }),
      },
    };
  },
};
