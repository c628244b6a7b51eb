import { resolveOptions } from '../options/definition';
import { type FitOptions, fitOptions } from '../options/fit';
import { theoremLambda } from '../regression/bounds';
import { linearSummary } from '../regression/intervals';
import { shuffledPath } from '../regression/shuffled';
import type { LinearSpace } from '../regression/spaces/linear';
import type { ReadingOptions } from '../options/reading';
import type { FitReport } from '../reports/fit';
import type { ColumnKind } from '../reports/inspect';
import { dateOrderOf } from '../table/cells/dates';
import type { Reading } from '../table/source';
import type { Table } from '../table/table';
import type { AnalysisContext } from './context';
import { assumptionsOf } from './fit/assumptions';
import { compare } from './fit/comparison';
import { dataPlots } from './fit/data-plots';
import { fitModel, type FittedModel } from './fit/fitted-model';
import { forecast, inFileOrder, type Prediction, predictRows } from './fit/predictions';
import { residualShape } from './fit/residual-shape';
import { fitFacts, fitFindings, fitSummary } from './fit/sentences';
import { theoryOf } from './fit/theory';
import { learningPlot, pathPlot } from './fit/tuning-plots';
import { columnNamed } from '../table/series-of';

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
    gap: problem.plan.gap,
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

/** Regularized least squares, validated with a gap that the data's own mixing sets. */
export function fit(table: Table, given: FitOptions, context: AnalysisContext): FitResult {
  const options = resolveOptions(fitOptions, given);
  return context.remember(`fit ${JSON.stringify(options)}`, () => {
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
  });
}

/** How to read a file to predict: a few rows say little, so their columns are taken to be as in the fitted table. */
export function readingForPrediction(
  { columns }: Table,
  { encoding, decimal, dateOrder, missing, keep }: ReadingOptions,
): Reading {
  const named = (kind: ColumnKind): string[] =>
    columns.filter((column) => column.kind === kind).map(({ name }) => name);
  const dated = columns.flatMap(({ format }) =>
    format.kind === 'date' ? (dateOrderOf(format.pattern) ?? []) : [],
  );
  const commas = columns.some(({ format }) => format.kind === 'number' && format.decimal === 'comma');
  return {
    everyRow: true,
    encoding,
    usualDecimal: commas ? 'comma' : undefined,
    decimal,
    dateOrder: dateOrder ?? dated[0],
    missing,
    keep,
    numbers: named('number'),
    categories: named('category'),
  };
}
