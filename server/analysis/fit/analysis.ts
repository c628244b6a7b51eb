import { resolveOptions } from '../../contract/options/definition';
import { type FitOptions, fitOptions } from '../../contract/options/fit';
import { theoremLambda } from '../../statistics/regression/bounds';
import { linearSummary } from '../../statistics/regression/intervals';
import { shuffledPath } from '../../statistics/regression/shuffled';
import type { LinearSpace } from '../../statistics/regression/spaces/linear';
import type { FitReport } from '../../contract/reports/fit';
import type { Table } from '../../table/table';
import type { Analysis } from '../analysis';
import type { AnalysisContext } from '../context';
import { rowTable } from '../row-table';
import { assumptionsOf } from './assumptions';
import { compare } from './comparison';
import { dataPlots } from './data-plots';
import { fitModel, type FittedModel } from './fitted-model';
import { fitParts } from './parts';
import { forecast, inFileOrder, type Prediction, predictRows } from './predictions';
import { residualShape } from './residual-shape';
import { fitFacts, fitFindings, fitSummary } from './sentences';
import { theoryOf } from './theory';
import { learningPlot, pathPlot } from './tuning-plots';
import { columnNamed } from '../../table/series-of';

function reportOn(table: Table, model: FittedModel): FitReport {
  const { specification, validation, problem, predictor } = model;
  const { space, best } = validation;
  const { rowAt, step } = table.timeline;
  const n = problem.plan.rows;
  const droppedRows = (rowAt ? rowAt.filter((row) => row >= 0).length : table.rows) - n;
  const comparison = compare(model);
  const shape = residualShape(model);
  const linear = space.model === 'linear' ? linearSummary(model, space as LinearSpace) : null;
  const { degreesOfFreedom, penalty } = model.path.describe(best.lambda);
  const unitPenalty = penalty / predictor.limit ** 2;
  const figures = {
    lambda: problem.lambda ?? best.lambda * space.lambdaUnit,
    theoremLambda: theoremLambda(n, unitPenalty, space.capacity) * space.lambdaUnit,
    degreesOfFreedom,
    penalty: penalty / space.lambdaUnit,
    forecast: forecast(model, table),
  };
  const [againstData, heldOut, ...residuals] = dataPlots(table, model, comparison, shape);
  return {
    target: specification.target,
    inputs: specification.columns,
    lags: specification.lags,
    horizon: specification.horizon,
    n,
    droppedRows,
    model: space.model,
    lambda: figures.lambda,
    gap: problem.plan.inTime.gap,
    cvRmse: comparison.rmse,
    degreesOfFreedom,
    intercept: linear?.intercept ?? null,
    coefficients: linear?.slopes.map((slope, j) => ({ name: specification.inputs[j].name, ...slope })) ?? [],
    predictions: null,
    summary: fitSummary(model, comparison, step),
    findings: fitFindings(model, comparison, droppedRows, linear),
    facts: fitFacts(model, figures, step),
    comparison: comparison.entries,
    plots: [
      againstData,
      heldOut,
      pathPlot(model, shuffledPath(model), figures.theoremLambda),
      ...residuals,
      learningPlot(model),
    ],
    assumptions: assumptionsOf(model, shape, comparison),
    theory: theoryOf(model, comparison.rmse, unitPenalty),
    notes: table.notes,
  };
}

/** A fitted model with what can be asked of it. Rows are in file order, and NaN where there is no value. */
export interface FitResult {
  report: FitReport;
  predict(other: Table): Prediction;
  rows(): Record<'actual' | 'fitted' | 'residual' | 'held_out', Float64Array>;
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
      const ordered = (values: Float64Array): Float64Array =>
        inFileOrder(table, model.placement.positions, values);
      return {
        report: reportOn(table, model),
        predict: (other) => predictRows(model, table, other),
        rows: () => ({
          actual: columnNamed(table, model.specification.target).values,
          fitted: ordered(model.fitted),
          residual: ordered(model.residuals),
          held_out: ordered(model.heldOut.predictions),
        }),
      };
    },
    BYTES_A_ROW * table.rows,
  );
}

export const analysis: Analysis<'fit'> = {
  run(table, options, context) {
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
        fitted() {
          const columns = Object.entries(result.rows()).map(([name, values]) => [
            name,
            (row: number) => values[row],
          ]);
          return rowTable(table, Object.fromEntries(columns));
        },
        predictions: () => rowTable(other!, { prediction: (row) => prediction!.values[row] }),
      },
    };
  },
};
