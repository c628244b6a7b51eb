import type { FitReport } from '../../contract/reports/fit';
import { theoremLambda } from '../../statistics/regression/bounds';
import { linearSummary } from '../../statistics/regression/coefficients';
import { lambdaOf } from '../../statistics/regression/select';
import { shuffledPath } from '../../statistics/regression/shuffled';
import { truncationOf } from '../../statistics/regression/truncation';
import type { Table } from '../../table/table';
import { foldLayout } from '../fold-layout';
import { placedRows } from '../row-table';
import { assumptionsOf } from './assumptions';
import { compare } from './comparison';
import { dataPlots } from './data-plots';
import { coefficientsOf, inputEffects, isShrunk } from './effects';
import { detailFacts, mainFacts } from './facts';
import type { FittedModel } from './fitted-model';
import { forecastOf } from './predictions';
import { residualShape } from './residual-shape';
import { fitFindings, fitSummary } from './sentences';
import { theoryOf } from './theory';
import { learningPlot, pathPlot } from './tuning-plots';

export function reportOn(table: Table, model: FittedModel): FitReport {
  const { specification, choices, validation, problem, placement } = model;
  const { space, best } = validation;
  const { rows: n, clock, inTime } = problem.plan;
  const { step } = table.timeline;
  const droppedRows = placedRows(table) - n;
  const comparison = compare(model);
  const shape = residualShape(model);
  const linear = linearSummary(model);
  const coefficients = coefficientsOf(model, linear);
  const shrunk = coefficients.some(isShrunk);
  const truncation = truncationOf(model);
  const { degreesOfFreedom, penalty } = model.path.describe(best.lambda);
  const unitPenalty = penalty / truncation.limit ** 2;
  const byTheorem = theoremLambda(n, unitPenalty, space.capacity) * space.lambdaUnit;
  const figures = {
    lambda: lambdaOf(model),
    folds: foldLayout(table, clock, inTime, placement.dates !== undefined),
    forecast: forecastOf(model, table),
  };
  const [againstData, heldOut, ...residuals] = dataPlots(table, model, comparison, shape);
  return {
    target: choices.target,
    inputs: choices.columns,
    lags: specification.lags,
    horizon: specification.horizon,
    n,
    droppedRows,
    model: space.model,
    ...figures,
    gap: inTime.gap,
    cvRmse: comparison.rmse,
    degreesOfFreedom,
    intercept: linear?.intercept ?? null,
    coefficients,
    shrunk,
    ...inputEffects(model),
    predictions: null,
    summary: fitSummary(model, comparison, step),
    findings: fitFindings(table, model, comparison, { droppedRows, linear, shrunk }),
    facts: mainFacts(model, comparison, figures, step),
    details: detailFacts({
      rows: n,
      theoremLambda: byTheorem,
      degreesOfFreedom,
      penalty: penalty / space.lambdaUnit,
    }),
    comparison: comparison.entries,
    plots: [
      againstData,
      heldOut,
      pathPlot(model, shuffledPath(model), byTheorem),
      ...residuals,
      learningPlot(model),
    ],
    assumptions: assumptionsOf(model, shape, comparison, truncation),
    theory: theoryOf(model, truncation, unitPenalty),
    notes: table.notes,
  };
}
