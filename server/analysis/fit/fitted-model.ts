import type { MixingEstimate } from '../../statistics/mixing/estimate';
import type { ResolvedFitOptions } from '../../contract/options/fit';
import { completePositions, valuesAt } from '../../statistics/regression/design';
import { fitWithGap, type GappedFit, isTimeLike } from '../../statistics/regression/fit';
import { mixingOf, mostPersistent, type Placement } from '../../statistics/regression/memory';
import type { Space } from '../../statistics/regression/space';
import { formatCount, plural } from '../../contract/reports/wording';
import type { Series } from '../../statistics/series/series';
import { seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import { UserError } from '../../contract/user-error';
import type { AnalysisContext } from '../context';
import { type Specification, specify, termsOf } from './specification';

export interface FittedModel extends GappedFit {
  specification: Specification;
  placement: Placement;
  target: Series;
  /** The most persistent inputs. Null stands for one that moves one way, like time. */
  inputMixing: { name: string; estimate: MixingEstimate | null }[];
}

const FEWEST_ROWS = 10;
const MOST_CELLS = 4e8;
const KERNEL = { fewestRows: 30, mostInputs: 60 };

function modelsToTry(
  { model, lambda, kernel, bandwidth }: ResolvedFitOptions,
  rows: number,
  inputs: number,
): Space['model'][] {
  if (model === 'spline' && inputs > 1)
    throw new UserError(
      `A spline takes one input, and this model has ${inputs}. Use the kernel model instead.`,
    );
  if (model !== 'auto') return [model];
  if (kernel || bandwidth) return ['kernel'];
  // λ weighs a different penalty in each model, so one given λ cannot serve a comparison.
  if (lambda !== undefined) return ['linear'];
  const flexible = rows >= KERNEL.fewestRows && inputs <= KERNEL.mostInputs;
  return [
    'linear',
    ...(flexible && inputs === 1 ? (['spline'] as const) : []),
    ...(flexible ? (['kernel'] as const) : []),
  ];
}

export function fitModel(
  table: Table,
  options: ResolvedFitOptions,
  { progress }: AnalysisContext,
): FittedModel {
  const specification = specify(table, options);
  const { inputs } = specification;
  const target = seriesOf(table, specification.target);
  const terms = termsOf(table, inputs);
  const positions = completePositions([{ values: target.values, lag: 0 }, ...terms], target.runs);
  const reach = Math.max(...inputs.map(({ lag }) => lag));
  const needed = Math.max(FEWEST_ROWS, 3 * reach + 6);
  if (positions.length < needed) {
    throw new UserError(
      `Only ${plural(positions.length, 'row')} have the target and every input, and ${formatCount(needed)} are needed to validate this fit. ` +
        'Use fewer lags, a shorter horizon, or inputs with fewer missing values.',
    );
  }
  if (positions.length * inputs.length > MOST_CELLS)
    throw new UserError(
      `Rows times inputs is above the limit of ${formatCount(MOST_CELLS)}. Use fewer inputs or lags.`,
    );
  const models = modelsToTry(options, positions.length, inputs.length);
  const design = {
    inputs: terms.map((term) => valuesAt(term, positions)),
    target: valuesAt({ values: target.values, lag: 0 }, positions),
  };
  if (design.target.every((value) => value === design.target[0]))
    throw new UserError(`"${specification.target}" is constant, so there is nothing to predict.`);
  if (design.inputs.every((values) => values.every((value) => value === values[0])))
    throw new UserError('Every input is constant, so there is nothing to predict from.');

  const placement = { positions, runs: target.runs };
  const distinct = [...new Map(terms.map(({ values }, j) => [values, j])).values()];
  const inputMixing = mostPersistent(distinct.map((j) => design.inputs[j])).map((k) => {
    const values = design.inputs[distinct[k]];
    const name = inputs[distinct[k]].column;
    return {
      name,
      estimate: isTimeLike(values)
        ? null
        : mixingOf(values, placement, () => progress(`Estimating β for ${name}`)),
    };
  });
  const estimates = inputMixing.flatMap(({ estimate }) => estimate ?? []);
  const fit = fitWithGap({ ...options, design, placement, models, reach, inputMixing: estimates, progress });
  return { ...fit, specification, placement, target, inputMixing };
}
