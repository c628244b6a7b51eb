import type { Assumption } from '../../contract/reports/fit';
import type { Verdict } from '../../contract/reports/mixing';
import { formatNumber, formatPercent, listed, plural } from '../../contract/reports/wording';
import type { Truncation } from '../../statistics/regression/truncation';
import { beats, type Comparison } from './comparison';
import type { FittedModel } from './fitted-model';
import { heavyTailed, MISSED_BEND, type ResidualShape } from './residual-shape';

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
      uneven: estimate?.uneven,
    })),
    { name: 'the residual series', verdict: residualMixing.verdict, uneven: residualMixing.uneven },
  ];
  const failing = series.flatMap(({ name, verdict, uneven }) => {
    const failure = FAILINGS[verdict] ?? (uneven && 'has far more memory in some stretches than in others');
    return failure ? `${name} ${failure}` : [];
  });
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
  if (pattern > MISSED_BEND)
    return {
      status: 'doubtful',
      evidence: `The fitted value explains ${formatPercent(pattern)} of the residuals' variance, so the model misses a bend.`,
    };
  if (!beats(rmse, meanRmse))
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

function boundedness({ limit, given, beyond }: Truncation, shape: ResidualShape): Finding {
  const bound = `L = ${formatNumber(limit)}`;
  if (given)
    return beyond
      ? {
          status: 'doubtful',
          evidence: `It fails: the target is beyond the given ${bound} in ${plural(beyond, 'row')}.`,
        }
      : { status: 'supported', evidence: `All rows lie within the given ${bound}.` };
  return heavyTailed(shape)
    ? {
        status: 'doubtful',
        evidence: `No bound was given, and the tails are heavy, so new rows may well lie over ${bound} from the mean.`,
      }
    : {
        status: 'not checkable',
        evidence: `No bound was given. These rows lie within ${bound} of the mean, which does not bind new ones.`,
      };
}

/** Assumptions A1 to A4 of Farahmand and Szepesvári, against the data. */
export function assumptionsOf(
  model: FittedModel,
  shape: ResidualShape,
  comparison: Comparison,
  truncation: Truncation,
): Assumption[] {
  const { validation } = model;
  return [
    { id: 'A1', name: 'Exponential mixing', ...mixing(model) },
    {
      id: 'A2',
      name: 'Capacity',
      status: 'supported',
      evidence: `It holds by the choice of space, with α = ${formatNumber(validation.space.capacity, 2)}, for inputs in a bounded range.`,
    },
    { id: 'A3', name: 'Boundedness', ...boundedness(truncation, shape) },
    { id: 'A4', name: 'Realizability', ...realizability(model, shape, comparison) },
  ];
}
