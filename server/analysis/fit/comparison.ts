import { least } from 'd3-array';
import type { FitReport } from '../../contract/reports/fit';
import { plural } from '../../contract/reports/wording';
import { heldOutScore, naiveScore } from '../../statistics/regression/scores';
import type { Validation } from '../../statistics/regression/validate';
import type { FittedModel } from './fitted-model';

/** All errors are in the data's units. */
export interface Comparison {
  entries: FitReport['comparison'];
  modelName: string;
  rmse: number;
  meanName: string;
  meanRmse: number;
  /** The better of the last value and the seasonal naive forecast. */
  naive: { name: string; rmse: number } | null;
}

/** A model must beat a baseline by more than this share of its error to be called better. */
const LEAST_GAIN = 0.01;

export const beats = (rmse: number, baseline: number): boolean => rmse < (1 - LEAST_GAIN) * baseline;

export const isLeastSquares = ({ space, best }: Validation): boolean =>
  space.model === 'linear' && best.lambda <= 10 ** space.grid.lowest;

const nameOf = (validation: Validation): string =>
  isLeastSquares(validation) ? 'Linear least squares' : validation.space.label;

/** Held-out error of each model tried, and of the baselines on the same rows. */
export function compare(model: FittedModel): Comparison {
  const { horizon, seasonalLag, preparation } = model.specification;
  const models = model.contenders.map(({ validation, heldOut }) => ({
    name: nameOf(validation),
    ...heldOutScore(model, heldOut.predictions),
    chosen: validation === model.validation,
  }));
  const byMean = {
    name: preparation.changes.length ? 'the mean change' : 'the mean',
    ...heldOutScore(model, model.heldOut.means),
  };
  const naives = [
    { name: 'the last value', lag: Math.max(1, horizon) },
    ...(seasonalLag ? [{ name: `the value ${plural(seasonalLag, 'row')} before`, lag: seasonalLag }] : []),
  ].flatMap(({ name, lag }) => {
    const score = naiveScore(model, lag);
    return score ? { name, ...score } : [];
  });
  const baselines = [byMean, ...naives].map((each) => ({
    ...each,
    name: `Baseline: ${each.name}`,
    chosen: false,
  }));
  const { name, rmse } = models.find(({ chosen }) => chosen)!;
  return {
    entries: [...models, ...baselines],
    modelName: name,
    rmse,
    meanName: byMean.name,
    meanRmse: byMean.rmse,
    naive: least(naives, (each) => each.rmse) ?? null,
  };
}
