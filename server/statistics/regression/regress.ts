import { type Clock, inTimeOrder, sequentialClock } from '../blocks/clock';
import { planFolds } from '../blocks/folds';
import { DataError } from '../data-error';
import type { KernelChoice } from './choose-kernel';
import {
  completePositions,
  type Design,
  isConstant,
  isTimeLike,
  lagRuns,
  type Term,
  valuesAt,
} from './design';
import { fitWithGap, type GappedFit } from './fit-with-gap';
import {
  type InputSettings,
  reachOf,
  type RegressionData,
  type Specification,
  specify,
  termsOf,
} from './inputs';
import { type Dependence, dependenceOf, mostPersistent, type Placement } from './memory';
import type { Response } from './response';
import type { Model } from './space';

export interface RegressionSettings extends InputSettings, KernelChoice {
  model: Model | 'auto';
  lambda?: number;
  clip?: number;
  validation: 'blocked' | 'forward';
  foldCount?: number;
  /** The ticks that the series of a panel share. */
  panelClock?: Clock;
  /** It can cancel by throwing. */
  progress(message: string): void;
}

export interface Regression extends GappedFit {
  specification: Specification;
  response: Response;
  placement: Placement;
  /** The most persistent inputs. Null stands for one that moves one way, like time. */
  inputMixing: { name: string; estimate: Dependence | null }[];
  /** Of each input. One that varies only by rounding is taken as constant. */
  constant: boolean[];
}

const FEWEST_ROWS = 10;
/** Room to train and to test, beside a gap as long as the lags and horizon reach. */
const FOLD_ROWS = { aReach: 3, besides: 6 };
const MOST_CELLS = 4e8;
const KERNEL = { fewestRows: 30, mostInputs: 60 };

/** Simplest first. `extrapolates` is for a forecast whose inputs drift out of the range that they have had. */
function modelsToTry(
  { model, kernel, bandwidth }: RegressionSettings,
  { inputs, target }: Design,
  extrapolates: boolean,
): Model[] {
  if (model === 'spline' && inputs.length > 1)
    throw new DataError(
      `A spline takes one input, and this model has ${inputs.length}. Use the kernel model instead.`,
      'model',
    );
  if (model !== 'auto') return [model];
  if (kernel || bandwidth) return ['kernel'];
  // Blocked folds mostly interpolate, so they would favour a curve that goes astray beyond the last row.
  if (extrapolates) return ['linear'];
  if (target.length < KERNEL.fewestRows || inputs.length > KERNEL.mostInputs) return ['linear'];
  if (inputs.length > 1) return ['linear', 'kernel'];
  // Past the last time a spline goes on straight, while a kernel falls back to the mean.
  return isTimeLike(inputs[0]) ? ['linear', 'spline'] : ['linear', 'spline', 'kernel'];
}

/** Puts the usable rows in order of time. A panel with too few times to be cut is validated on whole series instead. */
function place(
  data: RegressionData,
  usable: Int32Array,
  reach: number,
  settings: RegressionSettings,
): Placement {
  const { runs, values } = data.target;
  const { panelClock, validation: scheme, foldCount: count } = settings;
  if (panelClock) {
    const byTime = inTimeOrder(panelClock, usable);
    if (planFolds(byTime.clock, { scheme, count, memory: 0, horizon: reach }).folds.length > 1)
      return { ...byTime, runs, dates: panelClock.ticks };
  }
  return { ...inTimeOrder(sequentialClock(values.length), usable), runs };
}

function checkSize(rows: number, inputs: number, reach: number): void {
  const needed = Math.max(FEWEST_ROWS, FOLD_ROWS.aReach * reach + FOLD_ROWS.besides);
  if (rows < needed)
    throw new DataError(
      `Only ${rows} rows have the target and every input, and ${needed} are needed to validate this fit. ` +
        'Use fewer lags, a shorter horizon, or inputs with fewer missing values.',
    );
  if (rows * inputs > MOST_CELLS)
    throw new DataError(
      `Rows times inputs is above the limit of ${MOST_CELLS / 1e6} million. Use fewer inputs or lags.`,
    );
}

function designAt(
  positions: Int32Array,
  terms: Term[],
  outcome: Term,
): { design: Design; constant: boolean[] } {
  const [target, ...columns] = valuesAt([outcome, ...terms], positions);
  const constant = columns.map(isConstant);
  const inputs = columns.map((values, j) => (constant[j] ? values.map(() => values[0]) : values));
  const hasLags = lagRuns(terms).length < terms.length && !constant.includes(true);
  const onGrid = hasLags ? { terms: [...terms, outcome], positions } : undefined;
  return { design: { inputs, target, onGrid }, constant };
}

/** Regularized least squares, validated with a gap that the data's own mixing sets. */
export function regress(data: RegressionData, settings: RegressionSettings): Regression {
  const { specification, response } = specify(data, settings);
  const { inputs, targetName } = specification;
  const terms = termsOf(data, response, inputs);
  const outcome = { values: response.values, lag: 0 };
  const usable = completePositions([outcome, ...terms], data.target.runs);
  const reach = reachOf(specification);
  checkSize(usable.length, inputs.length, reach);
  const placement = place(data, usable, reach, settings);

  const { design, constant } = designAt(placement.positions, terms, outcome);
  if (isConstant(design.target)) {
    const after = specification.preparation.changes.length ? ' after its transform' : '';
    throw new DataError(`"${targetName}" is constant${after}, so there is nothing to predict.`);
  }
  if (constant.every(Boolean))
    throw new DataError('Every input is constant, so there is nothing to predict from.');

  const random = (j: number): boolean => !constant[j] && !['trend', 'season'].includes(inputs[j].source);
  const distinct = [...new Map(terms.map(({ values }, j) => [values, j])).values()].filter(random);
  const inputMixing = mostPersistent(distinct.map((j) => terms[j].values)).map((k) => {
    const input = inputs[distinct[k]];
    const name = input.source === 'variable' ? data.variables[input.index].name : targetName;
    const values = design.inputs[distinct[k]];
    const tick = (): void => settings.progress(`Estimating β for ${name}`);
    return { name, estimate: isTimeLike(values) ? null : dependenceOf(values, placement, tick) };
  });
  const drifts =
    specification.preparation.trend ||
    inputMixing.some(({ estimate }) => !estimate || estimate.verdict === 'nonstationary');
  const fit = fitWithGap({
    ...settings,
    design,
    placement,
    models: modelsToTry(settings, design, specification.horizon > 0 && drifts),
    reach,
    inputMixing: inputMixing.flatMap(({ estimate }) => estimate ?? []),
  });
  return { ...fit, specification, response, placement, inputMixing, constant };
}

/** Values of the response at the design's rows, in the data's units. */
export function inDataUnits({ response, placement }: Regression, values: Float64Array): Float64Array {
  if (response.anchors.length === 0) return values;
  return values.map((value, row) => response.restore(value, placement.positions[row]));
}

/** The target at the design's rows, in the data's units. */
export function actualValues({ response, placement }: Regression): Float64Array {
  return valuesAt([{ values: response.actual.values, lag: 0 }], placement.positions)[0];
}
