import { learningCurve } from '../../statistics/regression/learning-curve';
import type { PathPoint } from '../../statistics/regression/validate';
import type { Plot } from '../../contract/reports/plot';
import { formatNumber, formatPercent } from '../../contract/reports/wording';
import type { FittedModel } from './fitted-model';

/** In shares of the squared error. Less is within the noise of the folds. */
const NOTABLE = { optimism: 0.03, gain: 0.01 };
/** A λ far too small can give errors that would flatten the chart, so it ends at these multiples of two others. */
const SHOWN_UP_TO = { best: 4, stiffest: 1.5 };

/** How much less squared error ordinary cross-validation would have reported, as a share. */
function optimism({ validation }: FittedModel, shuffled: PathPoint[]): number {
  return (
    1 -
      Math.min(...shuffled.map(({ error }) => error)) /
        Math.min(...validation.path.map(({ error }) => error)) || 0
  );
}

export function pathPlot(model: FittedModel, shuffled: PathPoint[], theoremLambda: number): Plot {
  const { path, best, space } = model.validation;
  const lambdas = (points: PathPoint[]): number[] => points.map(({ lambda }) => lambda * space.lambdaUnit);
  const root = (squared: number): number => Math.sqrt(Math.max(0, squared));
  const highest = Math.max(SHOWN_UP_TO.best * best.error, SHOWN_UP_TO.stiffest * path.at(-1)!.error);
  const shown = path.filter(({ error }) => error <= highest);
  const saved = optimism(model, shuffled);
  return {
    id: 'lambda-path',
    title: 'Error along λ',
    sentence:
      saved > NOTABLE.optimism
        ? `Shuffled folds would have flattered the fit: they report ${formatPercent(saved)} less squared error.`
        : 'Shuffled folds would not have flattered this fit.',
    x: { label: 'λ', scale: 'log' },
    y: { label: 'Held-out RMSE', scale: 'linear' },
    layers: [
      {
        label: 'Gapped folds ± standard error',
        style: 'line',
        x: lambdas(shown),
        y: shown.map(({ error }) => root(error)),
        lower: shown.map(({ error, standardError }) => root(error - standardError)),
        upper: shown.map(({ error, standardError }) => root(error + standardError)),
      },
      {
        label: 'Shuffled folds',
        style: 'dashed',
        x: lambdas(shuffled),
        y: shuffled.map(({ error }) => root(error)),
      },
    ],
    markers: [
      { label: model.options.lambda === undefined ? 'Chosen' : 'Given', x: best.lambda * space.lambdaUnit },
      ...(Number.isFinite(theoremLambda) ? [{ label: 'Theorem 5', x: theoremLambda }] : []),
    ],
  };
}

export function learningPlot(model: FittedModel): Plot {
  const points = learningCurve(model);
  const exponent = 1 / (1 + model.validation.space.capacity);
  const x = points.map(({ rows }) => Math.round(rows));
  const y = points.map(({ error }) => error);
  // The error falls to the noise, not to 0, so the rate is drawn as floor + c·n^(−exponent) through two points.
  const from = Math.max(0, points.length - 4);
  const last = points.length - 1;
  const size = Math.max(0, (y[from] - y[last]) / (x[from] ** -exponent - x[last] ** -exponent) || 0);
  const removable = Math.min(1, (size * x[last] ** -exponent) / y[last]) || 0;
  const gain = removable * (1 - 2 ** -exponent);
  return {
    id: 'learning-curve',
    title: 'Learning curve',
    sentence:
      gain < NOTABLE.gain
        ? 'The curve has levelled off: more rows would hardly help this model.'
        : `At the theorem's rate, twice the rows would cut the squared error by about ${formatPercent(gain)}.`,
    x: { label: 'Training rows', scale: 'log' },
    y: { label: 'Held-out squared error', scale: 'linear' },
    layers: [
      { label: 'Measured', style: 'line', x, y },
      {
        label: `Rate n^−${formatNumber(exponent, 2)}, above the noise`,
        style: 'dashed',
        x,
        y: x.map((rows) => y[last] + size * (rows ** -exponent - x[last] ** -exponent)),
      },
    ],
  };
}
