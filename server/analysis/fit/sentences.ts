import { sum } from 'd3-array';
import type { TimeStep } from '../../contract/reports/inspect';
import { formatCount, formatNumber, formatRows, listed, plural } from '../../contract/reports/wording';
import type { LinearSummary } from '../../statistics/regression/coefficients';
import { isTimeLike } from '../../statistics/regression/design';
import { forgetful, GAP_TOLERANCE } from '../../statistics/regression/fit-with-gap';
import { reachOf } from '../../statistics/regression/inputs';
import { lambdaOf } from '../../statistics/regression/select';
import { groupSpans } from '../../statistics/series/series';
import type { Table } from '../../table/table';
import { isPanel } from '../clock';
import { beats, type Comparison } from './comparison';
import type { FittedModel } from './fitted-model';

/** What a given λ may change by on its way into the solver's units and back. */
const ROUNDING = 1e-3;

function inputWords({ specification, choices }: FittedModel): string[] {
  const { lags, inputs, preparation } = specification;
  const own = preparation.changes.length ? 'change' : 'value';
  const seasonal = inputs.find(({ source }) => source === 'response');
  return [
    lags > 0 && (lags === 1 ? `its last ${own}` : `its last ${formatCount(lags)} ${own}s`),
    seasonal && `its ${own} ${formatCount(seasonal.lag)} rows before`,
    ...new Set(choices.variables.map(({ name, column }) => column ?? name)),
    preparation.trend && 'a trend',
    ...preparation.periods.map((period) => `a season of ${formatNumber(period, 4)} rows`),
  ].filter((words) => typeof words === 'string');
}

export function fitSummary(model: FittedModel, comparison: Comparison, step: TimeStep | null): string {
  const { targetName, horizon, preparation } = model.specification;
  const { rmse, meanRmse, meanName, naive } = comparison;
  const target = preparation.defining.length
    ? `${targetName} (after ${preparation.defining.map(({ kind }) => kind).join(', ')})`
    : targetName;
  const job = horizon ? `forecasts ${target} ${formatRows(horizon, step)} ahead` : `predicts ${target}`;
  const against = [
    `${formatNumber(meanRmse)} for ${meanName}`,
    ...(naive ? [`${formatNumber(naive.rmse)} for ${naive.name}`] : []),
  ];
  return `${comparison.modelName} ${job} from ${listed(inputWords(model), 4)}, with a held-out error (RMSE) of ${formatNumber(rmse)}, against ${listed(against, 2)}.`;
}

function onTheError(
  model: FittedModel,
  { rmse, meanRmse, meanName, naive }: Comparison,
): (string | boolean)[] {
  const { specification, choices, contenders, errors, validation, problem } = model;
  const best = Math.min(...contenders.map((each) => sum(each.errors)));
  return [
    !beats(rmse, meanRmse) && `The model is no better than predicting ${meanName}.`,
    specification.horizon > 0 &&
      naive !== null &&
      beats(rmse, meanRmse) &&
      !beats(rmse, naive.rmse) &&
      `The model is no better than repeating ${naive.name}.`,
    specification.horizon === 0 &&
      choices.variables.length > 0 &&
      !problem.design.inputs.slice(0, choices.variables.length).every(isTimeLike) &&
      'The inputs come from the same row as the target, so this is not a forecast. Set forecast steps or a horizon for one.',
    sum(errors) > best &&
      model.options.lambda === undefined &&
      `A more flexible model did slightly better, but within noise, so the simpler ${validation.space.model} model was kept.`,
  ];
}

function onTheFolds(table: Table, model: FittedModel): (string | boolean)[] {
  const { problem, wantedGap, residualMixing, placement } = model;
  const { gap, scheme } = problem.plan.inTime;
  const drifts = residualMixing.verdict === 'nonstationary';
  const cycles = residualMixing.verdict === 'periodic' && problem.plan.inTime.capped;
  return [
    cycles &&
      `The residuals repeat in a cycle of ${formatNumber(residualMixing.season!, 4)} rows that the model misses, so the gap is as long as the rows allow. Remove the season, or add lags that cover it.`,
    !drifts &&
      !cycles &&
      wantedGap > GAP_TOLERANCE * gap + 1 &&
      `The memory of the inputs and residuals calls for a gap of ${plural(wantedGap, 'row')}, and the rows allow only ${formatCount(gap)}. ` +
        `That leaves β = ${formatNumber(betaAtGap(model), 2)} between training and test rows, so the error may be too low.`,
    drifts &&
      `The residuals are not stationary, so no gap makes the folds independent.${scheme === 'forward' ? '' : ' Forward validation is safer here.'}`,
    isPanel(table.timeline) &&
      !placement.dates &&
      'The series have too few times to be cut by time, so whole series are held out. What they share at one time can make the error too low.',
  ];
}

function betaAtGap({ problem, residualMixing, inputMixing }: FittedModel): number {
  const { inTime, request } = problem.plan;
  const estimates = [residualMixing, ...forgetful(inputMixing.flatMap(({ estimate }) => estimate ?? []))];
  return Math.max(...estimates.map(({ curve }) => curve.at(inTime.gap - request.horizon + 1)));
}

/** What the user should know of how the rows, the inputs and the given λ were taken. */
function onTheInputs(
  model: FittedModel,
  dropped: number,
  linear: LinearSummary | null,
  shrunk: boolean,
): (string | boolean)[] {
  const { specification, options, choices } = model;
  const constant = specification.inputs.filter((_, j) => model.constant[j]).map(({ name }) => `"${name}"`);
  const lambda = lambdaOf(model);
  // That lags cost each series its first rows goes without saying.
  const firstRows = reachOf(specification) * groupSpans(model.data.target).length;
  return [
    ...choices.remarks,
    dropped > firstRows &&
      `Left out for a missing value, or a lag that would cross a break: ${plural(dropped, 'row')}.`,
    constant.length > 0 && `Constant, and so of no use as an input: ${listed(constant, 4)}.`,
    options.lambda !== undefined &&
      lambda > (1 + ROUNDING) * options.lambda &&
      `λ was raised to ${formatNumber(lambda, 2)}, the least that the arithmetic can tell from 0.`,
    shrunk &&
      'The penalty pulls some coefficients towards 0. Predictions use the penalised ones; for the size of an effect, read least squares.',
    linear?.determined === false &&
      'The inputs are collinear or too many for the rows, so their separate effects cannot be told apart. The intervals are for the penalised coefficients.',
  ];
}

export function fitFindings(
  table: Table,
  model: FittedModel,
  comparison: Comparison,
  about: { droppedRows: number; linear: LinearSummary | null; shrunk: boolean },
): string[] {
  return [
    ...onTheError(model, comparison),
    ...onTheFolds(table, model),
    ...onTheInputs(model, about.droppedRows, about.linear, about.shrunk),
  ].filter((finding) => typeof finding === 'string');
}
