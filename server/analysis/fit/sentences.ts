import type { Fact } from '../../contract/reports/parts';
import type { TimeStep } from '../../contract/reports/inspect';
import {
  formatCount,
  formatNumber,
  formatPercent,
  formatRows,
  listed,
  plural,
} from '../../contract/reports/wording';
import type { Comparison } from './comparison';
import type { FittedModel } from './fitted-model';
import type { LinearSummary } from '../../statistics/regression/intervals';
import type { Forecast } from './predictions';

export function fitSummary(
  { specification, validation }: FittedModel,
  { rmse, meanRmse, lastValueRmse }: Comparison,
  step: TimeStep | null,
): string {
  const { target, columns, lags, horizon } = specification;
  const own = lags ? [lags === 1 ? 'its last value' : `its last ${formatCount(lags)} values`] : [];
  const from = listed([...own, ...columns], 4);
  const job = horizon ? `forecasts ${target} ${formatRows(horizon, step)} ahead` : `predicts ${target}`;
  const last = lastValueRmse === null ? '' : ` and ${formatNumber(lastValueRmse)} for the last value`;
  return `${validation.space.label} ${job} from ${from}, with a held-out error (RMSE) of ${formatNumber(rmse)}, against ${formatNumber(meanRmse)} for the mean${last}.`;
}

export function fitFindings(
  model: FittedModel,
  { rmse, meanRmse, lastValueRmse, unclippedRmse }: Comparison,
  dropped: number,
  linear: LinearSummary | null,
): string[] {
  const { specification, problem, wantedGap, residualMixing, contenders, validation } = model;
  const best = Math.min(...contenders.map(({ errors }) => errors.reduce((sum, error) => sum + error)));
  const constant = specification.inputs.filter((_, j) =>
    problem.design.inputs[j].every((value, _, all) => value === all[0]),
  );
  return [
    ...specification.remarks,
    unclippedRmse !== null &&
      `Held-out targets lie beyond all that their folds were trained on, and predictions are clipped to that range. Unclipped, the error would be ${formatNumber(unclippedRmse)}. For a trend, model its changes; for a long tail, its logarithm.`,
    rmse > 0.99 * meanRmse && 'The model is no better than predicting the mean.',
    specification.horizon > 0 &&
      lastValueRmse !== null &&
      rmse > 0.99 * lastValueRmse &&
      rmse <= 0.99 * meanRmse &&
      'The model is no better than repeating the last value.',
    specification.horizon === 0 &&
      specification.columns.length > 0 &&
      problem.plan.inTime.scheme !== 'interleaved' &&
      'The inputs come from the same row as the target, so this is not a forecast. Set a horizon for one.',
    model.errors.reduce((sum, error) => sum + error) > best &&
      `A more flexible model did slightly better, but within noise, so the simpler ${validation.space.model} model was kept.`,
    wantedGap > 1.25 * problem.plan.inTime.gap + 1 &&
      `The memory calls for a gap of ${plural(wantedGap, 'row')}, and the rows allow only ${formatCount(problem.plan.inTime.gap)}, so the error may be too low.`,
    residualMixing.verdict === 'nonstationary' &&
      'The residuals are not stationary, so no gap makes the folds independent. Forward validation is safer here.',
    dropped > 0 &&
      `Left out for a missing value, or a lag that would cross a break: ${plural(dropped, 'row')}.`,
    constant.length > 0 &&
      `Constant, and so of no use as an input: ${listed(
        constant.map(({ name }) => `"${name}"`),
        4,
      )}.`,
    linear?.shrunk &&
      'The penalty pulls some coefficients far towards 0. Their intervals are those of the unpenalised fit, stretched to hold the estimate.',
    linear?.penalised &&
      'The inputs are collinear or too many for the rows, so their separate effects cannot be told apart. The intervals are for the penalised coefficients.',
  ].filter((finding) => typeof finding === 'string');
}

const SCHEMES = {
  blocked: 'contiguous folds',
  interleaved: 'folds of short interleaved blocks',
  forward: 'forward folds',
};

export function fitFacts(
  model: FittedModel,
  figures: {
    lambda: number;
    theoremLambda: number;
    degreesOfFreedom: number;
    penalty: number;
    forecast: Forecast | null;
  },
  step: TimeStep | null,
): Fact[] {
  const { plan } = model.problem;
  const { horizon } = model.specification;
  const forecast =
    figures.forecast === null
      ? []
      : [
          {
            label: 'Forecast',
            value: formatNumber(figures.forecast.value, 4) + (figures.forecast.clipped ? ' (clipped)' : ''),
            meaning: `The target ${formatRows(horizon, step)} after the last row.`,
          },
        ];
  return [
    ...forecast,
    {
      label: 'Gap',
      value: formatRows(plan.inTime.gap, step),
      meaning: `Left between training and test rows in ${plan.folds.length} ${SCHEMES[plan.inTime.scheme]}: the memory of inputs and residuals, plus lags and horizon.`,
    },
    {
      label: 'Rows fitted',
      value: formatCount(plan.rows),
      meaning: 'Rows that have the target and every input.',
    },
    {
      label: 'λ',
      value: formatNumber(figures.lambda, 2),
      meaning: 'The weight of J² beside the mean squared error.',
    },
    {
      label: "Theorem 5's λ",
      value: Number.isFinite(figures.theoremLambda) ? formatNumber(figures.theoremLambda, 2) : 'none',
      meaning: '(n·J²)^(−1/(1+α)) with the fitted J² plugged in and L as the unit. Its constant is unknown.',
    },
    {
      label: 'Effective df',
      value: formatNumber(figures.degreesOfFreedom),
      meaning: 'Degrees of freedom: how many parameters the fit effectively uses, the intercept included.',
    },
    {
      label: 'J²',
      value: formatNumber(figures.penalty),
      meaning: "The fit's roughness or size, which λ penalises.",
    },
    {
      label: 'Clipped',
      value: formatPercent(model.clipped / plan.rows),
      meaning: `Predictions cut back to within L = ${formatNumber(model.predictor.limit)} of the mean.`,
    },
  ];
}
