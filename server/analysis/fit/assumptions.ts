import type { Assumption } from '../../contract/reports/fit';
import type { Verdict } from '../../contract/reports/mixing';
import { formatNumber, formatPercent, listed } from '../../contract/reports/wording';
import type { FittedModel } from './fitted-model';
import { heavyTailed, type ResidualShape } from './residual-shape';
import type { Comparison } from './comparison';

type Finding = Pick<Assumption, 'status' | 'evidence'>;

const FAILINGS: Partial<Record<Verdict, string>> = {
  slow: 'forgets only like a power of the lag',
  periodic: 'is periodic',
  nonstationary: 'is not stationary',
};

function mixing({ residualMixing, inputMixing }: FittedModel): Finding {
  const series = [
    ...inputMixing.map(({ name, estimate }) => ({
      name: `"${name}"`,
      verdict: estimate?.verdict ?? 'nonstationary',
    })),
    { name: 'the residual series', verdict: residualMixing.verdict },
  ];
  const failing = series
    .filter(({ verdict }) => FAILINGS[verdict])
    .map(({ name, verdict }) => `${name} ${FAILINGS[verdict]}`);
  if (failing.length)
    return { status: 'doubtful', evidence: `It fails where ${listed([...new Set(failing)], 4)}.` };
  if (series.some(({ verdict }) => verdict === 'too-short'))
    return { status: 'not checkable', evidence: 'There are too few rows to see how β decays.' };
  return {
    status: 'supported',
    evidence: `β falls exponentially, or is nil, for ${listed([...new Set(series.map(({ name }) => name))], 4)}.`,
  };
}

function realizability(
  { validation, contenders }: FittedModel,
  { pattern }: ResidualShape,
  { rmse, meanRmse }: Comparison,
): Finding {
  if (pattern > 0.02)
    return {
      status: 'doubtful',
      evidence: `The fitted value explains ${formatPercent(pattern)} of the residuals' variance, so the model misses a bend.`,
    };
  if (rmse > 0.98 * meanRmse)
    return {
      status: 'not checkable',
      evidence: 'No model found a relation: there may be none, or one that these rows are too few to show.',
    };
  if (validation.space.model === 'linear' && contenders.length > 1)
    return { status: 'supported', evidence: 'No more flexible model did better on the same folds.' };
  return {
    status: 'not checkable',
    evidence: 'The residuals show no bend, but no data can show that the true function lies in the space.',
  };
}

/** Assumptions A1 to A4 of Farahmand and Szepesvári, against the data. */
export function assumptionsOf(
  model: FittedModel,
  shape: ResidualShape,
  comparison: Comparison,
): Assumption[] {
  const { validation, predictor, clipped, fitted } = model;
  const limit = `L = ${formatNumber(predictor.limit)} about the mean`;
  const unbounded = heavyTailed(shape) || comparison.unclippedRmse !== null || clipped > 0.01 * fitted.length;
  return [
    { id: 'A1', name: 'Exponential mixing', ...mixing(model) },
    {
      id: 'A2',
      name: 'Capacity',
      status: 'supported',
      evidence: `It holds by the choice of space, with α = ${formatNumber(validation.space.capacity, 2)}, for inputs in a bounded range.`,
    },
    {
      id: 'A3',
      name: 'Boundedness',
      status: unbounded ? 'doubtful' : 'supported',
      evidence: unbounded
        ? `The tails are heavy or predictions are often clipped, so new rows may well lie beyond ${limit}.`
        : `All rows lie within ${limit}, and the residuals' tails are light.`,
    },
    { id: 'A4', name: 'Realizability', ...realizability(model, shape, comparison) },
  ];
}
