import { extent, mean, range } from 'd3-array';
import { spreadRows } from '../../statistics/regression/design';
import { extentOf } from '../../statistics/numerics/survey';
import { memoryOf, onGrid } from '../../statistics/regression/memory';
import { batchErrors, predictAll } from '../../statistics/regression/predictor';
import { actualValues, inDataUnits } from '../../statistics/regression/regress';
import { betaPlot } from '../../contract/reports/beta-plot';
import type { Plot, PlotLayer } from '../../contract/reports/plot';
import { formatNumber, formatPercent, formatRows } from '../../contract/reports/wording';
import type { Table } from '../../table/table';
import { lagsToShow } from '../../statistics/mixing/lags-to-show';
import { defaultCurves } from '../mixing/curves';
import { traceOf } from '../trace';
import type { Comparison } from './comparison';
import { alongInput } from './effects';
import type { FittedModel } from './fitted-model';
import { heavyTailed, MISSED_BEND, type ResidualShape } from './residual-shape';

const SCATTER_POINTS = 1200;
const CURVE_POINTS = 300;
/** A smaller ratio between the spreads at high and low fitted values is not worth a remark. */
const UNEVEN_SPREAD = 1.5;

function scatter(label: string, x: Float64Array, y: Float64Array): PlotLayer {
  const rows = spreadRows([{ start: 0, end: x.length }], SCATTER_POINTS).filter(
    (row) => !Number.isNaN(x[row] + y[row]),
  );
  return { label, style: 'points', x: rows.map((row) => x[row]), y: rows.map((row) => y[row]) };
}

function guide(label: string, over: number[], slope: number): PlotLayer {
  const x = extent(over) as number[];
  return { label, style: 'dashed', x, y: x.map((value) => slope * value) };
}

function overTime(
  table: Table,
  { response, placement }: FittedModel,
  lines: Record<string, Float64Array>,
): Pick<Plot, 'x' | 'layers'> {
  const traces = Object.entries(lines).map(([label, values]) => ({
    label,
    ...traceOf(table, { ...response.actual, values: onGrid(values, placement) }),
  }));
  return {
    x: traces[0].axis === 'time' ? { label: 'Time', scale: 'time' } : { label: 'Row', scale: 'linear' },
    layers: traces.map(({ label, x, y }) => ({ label, style: 'line', x, y })),
  };
}

function againstInput(model: FittedModel): Pick<Plot, 'x' | 'layers'> {
  const { inputs, target } = model.problem.design;
  const data = scatter('Data', inputs[0], target);
  const { min, max } = extentOf(inputs[0]);
  const grid = Float64Array.from(range(CURVE_POINTS), (k) => min + ((max - min) * k) / (CURVE_POINTS - 1));
  const curve = predictAll(model.predictor, [grid]);
  return alongInput(model, 0, [data, { label: 'Fit', style: 'line', x: [...grid], y: [...curve] }]);
}

function residualMemory({ residualMixing: estimate, problem }: FittedModel, table: Table): string {
  const sentences = {
    independent: 'The residuals look independent: the model has used up the dependence that could be found.',
    constant: 'The fit is exact, so the residuals are all zero.',
    periodic: 'The residuals repeat in a cycle that the model misses. Add a lag or an input for it.',
    nonstationary:
      'The residuals drift, so the relation changes over time and the held-out error may not carry over.',
    'too-short': 'There are too few rows to tell whether the residuals depend on each other.',
  };
  return estimate.verdict === 'mixing' || estimate.verdict === 'slow'
    ? `The residuals stay related for about ${formatRows(memoryOf(estimate) + 1, table.timeline.step)}${problem.plan.inTime.capped ? '' : ', which the gap allows for'}.`
    : sentences[estimate.verdict];
}

/** The fit against the data, and the residuals. */
export function dataPlots(
  table: Table,
  model: FittedModel,
  { rmse, meanRmse, meanName }: Comparison,
  shape: ResidualShape,
): Plot[] {
  const { problem, fitted, residuals, heldOut, specification, residualMixing } = model;
  const actual = actualValues(model);
  const restored = inDataUnits(model, fitted);
  const typicalError = Math.sqrt(mean(batchErrors(restored, actual))!);
  const asCurve = problem.design.inputs.length === 1 && specification.preparation.changes.length === 0;
  const axis = (label: string): Plot['y'] => ({ label, scale: 'linear' });
  const held = scatter('Held-out rows', inDataUnits(model, heldOut.predictions), actual);
  const againstFitted = scatter('Residuals', fitted, residuals);
  const explained = 1 - (rmse / meanRmse) ** 2;
  const uneven = Math.max(shape.spreadRatio, 1 / shape.spreadRatio);
  return [
    {
      id: 'fit',
      title: 'The fit against the data',
      sentence: `On the rows it was fitted to, the model is typically off by ${formatNumber(typicalError)}.`,
      y: axis(specification.targetName),
      ...(asCurve ? againstInput(model) : overTime(table, model, { Data: actual, Fit: restored })),
    },
    {
      id: 'held-out',
      title: 'Held-out predictions',
      sentence:
        explained > 0
          ? `On rows it had not seen, the model removes ${formatPercent(explained)} of the squared error of ${meanName}.`
          : `On rows it had not seen, the model does no better than ${meanName}.`,
      x: axis('Predicted'),
      y: axis('Actual'),
      layers: [held, guide('Perfect', held.x, 1)],
    },
    {
      id: 'residuals',
      title: 'Residuals over time',
      sentence: residualMemory(model, table),
      y: axis('Residual'),
      ...overTime(table, model, { Residual: residuals }),
    },
    {
      id: 'residuals-fitted',
      title: 'Residuals against fitted values',
      sentence:
        shape.pattern > MISSED_BEND
          ? 'The residuals bend with the fitted value, so the model misses some structure.'
          : uneven > UNEVEN_SPREAD
            ? `The errors are ${formatNumber(uneven, 2)} times as large at ${shape.spreadRatio > 1 ? 'high' : 'low'} fitted values.`
            : 'The residuals show no clear pattern, and their spread is about even.',
      x: axis('Fitted'),
      y: axis('Residual'),
      layers: [againstFitted, guide('Zero', againstFitted.x, 0)],
    },
    {
      id: 'quantiles',
      title: 'Q-Q plot of the residuals',
      sentence: `${formatPercent(shape.outlying)} of the residuals lie beyond three standard deviations, against 0.3% for a normal law${heavyTailed(shape) ? ': the tails are heavy' : ''}.`,
      x: axis('Normal quantile'),
      y: axis('Standardised residual'),
      layers: [
        { label: 'Residuals', style: 'points', x: shape.normal, y: shape.quantiles },
        guide('Normal', shape.normal, 1),
      ],
    },
    {
      ...betaPlot({
        ...defaultCurves(residualMixing, lagsToShow(residualMixing)),
        acf: [],
        decay: null,
        step: table.timeline.step,
      }),
      id: 'residual-beta',
      title: 'β of the residuals',
      sentence: `At lag 1 the residuals' β is ${formatNumber(residualMixing.curve.at(1), 2)}, where noise alone gives about ${formatNumber(residualMixing.band.floor, 1)}.`,
    },
  ];
}
