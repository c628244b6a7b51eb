import { sharedClock } from '../blocks/clock';
import { DataError } from '../data-error';
import type { Step } from '../preparation/steps';
import { type Coefficient, linearSummary } from '../regression/coefficients';
import { importances } from '../regression/importance';
import type { RegressionData } from '../regression/inputs';
import { onGrid } from '../regression/memory';
import { lastForecast, predict } from '../regression/predict';
import { inDataUnits, regress, type RegressionSettings } from '../regression/regress';
import { heldOutScore } from '../regression/scores';
import { lambdaOf } from '../regression/select';
import type { Model } from '../regression/space';
import { type KernelName, kernels } from '../regression/spaces/kernels';
import { rowsSinceStart } from '../series/positions';
import type { Series } from '../series/series';
import { checked, oneOf, seriesFrom, type SeriesInput } from './input';

export interface FitOptions {
  /** By name, each shaped like the target. Without any, the target is forecast from its own past. */
  inputs?: Record<string, SeriesInput>;
  /** How many past values of the target, and of each input, are added. */
  lags?: number;
  inputLags?: number;
  /** How many rows ahead the target lies. 0 with inputs and 1 without, unless given. */
  horizon?: number;
  /** Preparation of the target. Results are in its own units all the same. */
  steps?: Step[];
  model?: Model | 'auto';
  kernel?: KernelName;
  bandwidth?: number;
  lambda?: number;
  /** Predictions are truncated to −clip to clip. */
  clip?: number;
  validation?: 'blocked' | 'forward';
  foldCount?: number;
  /** Several series are a panel whose series start together, and is cut by time, unless this is true. */
  chains?: boolean;
}

/** Arrays have one entry a row, with several series end to end, and NaN where there is no value. */
export interface FitResult {
  model: Model;
  lambda: number;
  gap: number;
  cvRmse: number;
  /** Null and empty unless the model is linear. */
  intercept: number | null;
  coefficients: Coefficient[];
  fitted: Float64Array;
  heldOut: Float64Array;
  /** The target `horizon` rows after the last complete row of the last series. Null without a horizon. */
  forecast: number | null;
  /** By input: the share by which the held-out error grows when it is shuffled. */
  importances(): Record<string, number>;
  /** Lags come from the new rows themselves, so a model with lags of the target needs it too. */
  predict(inputs: Record<string, SeriesInput>, target?: SeriesInput): Float64Array;
}

function settingsFrom(options: FitOptions): RegressionSettings {
  const number = (name: keyof FitOptions, min: number, max: number, kind?: 'whole'): number | undefined =>
    options[name] === undefined ? undefined : checked(name, options[name] as number, min, max, kind);
  return {
    targetName: 'target',
    steps: options.steps ?? [],
    lags: number('lags', 0, 1000, 'whole'),
    inputLags: number('inputLags', 0, 1000, 'whole') ?? 0,
    horizon: number('horizon', 0, 1e6, 'whole'),
    model: oneOf('model', options.model ?? 'auto', ['auto', 'linear', 'spline', 'kernel']),
    kernel: options.kernel && oneOf('kernel', options.kernel, Object.keys(kernels)),
    bandwidth: number('bandwidth', 1e-6, 1e6),
    lambda: number('lambda', 0, 1e30),
    clip: number('clip', 1e-300, 1e300),
    validation: oneOf('validation', options.validation ?? 'blocked', ['blocked', 'forward']),
    foldCount: number('foldCount', 2, 50, 'whole'),
    progress() {},
  };
}

function dataFrom(target: Series, inputs: Record<string, SeriesInput>, names: string[]): RegressionData {
  const shape = ({ runs }: Series): string => runs.map(({ end }) => end).join();
  const variables = names.map((name) => {
    const series = inputs[name] && seriesFrom(inputs[name]);
    if (!series || shape(series) !== shape(target))
      throw new DataError(`The input "${name}" must have one value for each row.`, 'inputs');
    return { name, values: series.values };
  });
  return { target, variables };
}

/** Regularized least squares, validated with a gap that the data's own mixing sets. */
export function fit(target: SeriesInput, options: FitOptions = {}): FitResult {
  const { inputs = {}, chains = false } = options;
  const names = Object.keys(inputs);
  const data = dataFrom(seriesFrom(target, { chains }), inputs, names);
  const { runs } = data.target;
  const panelClock = runs.length > 1 && !chains ? sharedClock(rowsSinceStart(data.target), runs) : undefined;
  const regression = regress(data, { ...settingsFrom(options), panelClock });
  const { specification, placement, validation, problem } = regression;
  const linear = linearSummary(regression);
  return {
    model: validation.space.model,
    lambda: lambdaOf(regression),
    gap: problem.plan.inTime.gap,
    cvRmse: heldOutScore(regression).rmse,
    intercept: linear?.intercept ?? null,
    coefficients: linear?.coefficients ?? [],
    fitted: onGrid(inDataUnits(regression, regression.fitted), placement),
    heldOut: onGrid(inDataUnits(regression, regression.heldOut.predictions), placement),
    forecast: specification.horizon ? (lastForecast(regression, data).values.at(0) ?? null) : null,
    importances: () =>
      Object.fromEntries(importances(regression).map((share, j) => [specification.inputs[j].name, share])),
    predict(newInputs, newTarget) {
      if (specification.inputs.some(({ source }) => source === 'trend' || source === 'season'))
        throw new DataError(
          'New rows cannot be placed in a trend or season. Give the time as an input instead.',
        );
      const known = seriesFrom(newTarget ?? newInputs[names[0]]);
      const series = newTarget ? known : { ...known, values: known.values.fill(NaN) };
      const { positions, values } = predict(regression, dataFrom(series, newInputs, names));
      return onGrid(values, { positions, runs: series.runs });
    },
  };
}
