import type { FitReport } from '../../contract/reports/fit';
import type { TimeStep } from '../../contract/reports/inspect';
import type { Fact } from '../../contract/reports/parts';
import { formatCount, formatNumber, formatPercent, formatRows, plural } from '../../contract/reports/wording';
import { type Comparison, isLeastSquares } from './comparison';
import type { FittedModel } from './fitted-model';

/** The figures that the first screen shows. */
export function mainFacts(
  { problem, specification, clipped, validation }: FittedModel,
  { rmse }: Comparison,
  { forecast, folds, lambda }: Pick<FitReport, 'forecast' | 'folds' | 'lambda'>,
  step: TimeStep | null,
): Fact[] {
  const { plan, clip } = problem;
  const ahead = formatRows(specification.horizon, step);
  const facts = [
    forecast && {
      label: 'Forecast',
      value: `${formatNumber(forecast.value, 4)} (${forecast.time ?? `${plural(specification.horizon, 'row')} ahead`})`,
      meaning: `The target ${ahead} after the last row that has every input.`,
    },
    {
      label: 'Held-out RMSE',
      value: formatNumber(rmse),
      meaning: "The typical error on rows that the model had not seen, in the target's units.",
    },
    {
      label: 'Gap',
      value: formatRows(plan.inTime.gap, step),
      meaning: `${folds.sentence} The gap is the memory of inputs and residuals, plus lags and horizon.`,
    },
    {
      label: 'λ',
      value: formatNumber(lambda, 2) + (isLeastSquares(validation) ? ' (no penalty)' : ''),
      meaning: 'The weight of J² beside the mean squared error.',
    },
    clip !== undefined && {
      label: 'Clipped',
      value: formatPercent(clipped / plan.rows),
      meaning: `Fitted values that were cut back to within L = ${formatNumber(clip)} of 0.`,
    },
  ];
  return facts.filter((fact) => typeof fact === 'object' && fact !== null);
}

export function detailFacts(figures: {
  rows: number;
  theoremLambda: number;
  degreesOfFreedom: number;
  penalty: number;
}): Fact[] {
  return [
    {
      label: 'Rows fitted',
      value: formatCount(figures.rows),
      meaning: 'Rows that have the target and every input.',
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
      label: "Theorem 5's λ",
      value: Number.isFinite(figures.theoremLambda) ? formatNumber(figures.theoremLambda, 2) : 'none',
      meaning: '(n·J²)^(−1/(1+α)) with the fitted J² plugged in and L as the unit. Its constant is unknown.',
    },
  ];
}
