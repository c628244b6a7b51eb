import { mean } from 'd3-array';
import { batchErrors } from '../../statistics/regression/predictor';
import { standardErrorOf } from '../../statistics/regression/select';
import type { FitReport } from '../../contract/reports/fit';
import type { FittedModel } from './fitted-model';

type Entry = FitReport['comparison'][number];

function entry(name: string, errors: number[], chosen = false): Entry {
  const rmse = Math.sqrt(mean(errors)!);
  return { name, rmse, standardError: standardErrorOf(errors) / (2 * rmse) || 0, chosen };
}

/** The last value known at the time of the forecast, at the rows that were held out. */
function lastValues({ target, placement, specification, heldOut }: FittedModel): Float64Array {
  const back = Math.max(1, specification.horizon);
  const values = new Float64Array(placement.positions.length).fill(NaN);
  for (let row = 0, run = 0; row < values.length; row++) {
    const position = placement.positions[row];
    while (target.runs[run].end <= position) run++;
    if (position - back >= target.runs[run].start && !Number.isNaN(heldOut.predictions[row]))
      values[row] = target.values[position - back];
  }
  return values;
}

export interface Comparison {
  entries: Entry[];
  rmse: number;
  meanRmse: number;
  lastValueRmse: number | null;
  /** The held-out error without clipping, where that is clearly lower. */
  unclippedRmse: number | null;
}

/** Held-out error of each model tried, and of two baselines on the same rows. */
export function compare(model: FittedModel): Comparison {
  const { target } = model.problem.design;
  const models = model.contenders.map(({ validation, errors }) =>
    entry(validation.space.label, errors, validation === model.validation),
  );
  const byMean = entry('Baseline: the mean', batchErrors(model.heldOut.means, target));
  const lastErrors = batchErrors(lastValues(model), target);
  const byLast = lastErrors.length ? [entry('Baseline: the last value', lastErrors)] : [];
  const rmse = Math.sqrt(mean(model.errors)!);
  const unclipped = Math.sqrt(model.validation.best.error);
  return {
    entries: [...models, byMean, ...byLast],
    rmse,
    unclippedRmse: rmse > 1.05 * unclipped + 1e-6 * byMean.rmse ? unclipped : null,
    meanRmse: byMean.rmse,
    lastValueRmse: byLast[0]?.rmse ?? null,
  };
}
