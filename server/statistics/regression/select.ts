import { deviation, least, mean } from 'd3-array';
import { chooseKernel, type KernelChoice } from './choose-kernel';
import { batchErrors, clippedPredictor, type HeldOut, heldOutPredictions, type Predictor } from './predictor';
import { type RidgePath, ridgePath } from './ridge';
import type { FeatureMap, Moments, Solution, Space } from './space';
import { linearSpace } from './spaces/linear';
import { splineSpace } from './spaces/spline';
import { type Problem, validate, type Validation } from './validate';

const spaces: Record<Space['model'], (problem: Problem, given: KernelChoice) => Space> = {
  linear: ({ design }) => linearSpace(design),
  spline: ({ design }) => splineSpace(design),
  kernel: chooseKernel,
};

export interface Contender {
  validation: Validation;
  heldOut: HeldOut;
  errors: number[];
}

/** The chosen model, fitted to all rows. */
export interface Fit extends Contender {
  problem: Problem;
  contenders: Contender[];
  map: FeatureMap;
  moments: Moments;
  path: RidgePath;
  solution: Solution;
  predictor: Predictor;
  fitted: Float64Array;
  clipped: number;
}

export const standardErrorOf = (values: number[]): number =>
  (deviation(values) ?? 0) / Math.sqrt(values.length);

/** A more flexible model has been tuned more, so it must win by this many standard errors. */
const ERRORS_TO_WIN = 1.5;

/** Validates the models, listed simplest first, on the same folds, and fits the simplest within noise of the best. */
export function selectAndFit(
  problem: Problem,
  models: Space['model'][],
  given: KernelChoice,
  announce: (model: string) => void,
): Fit {
  const { design, plan } = problem;
  const contenders = models.map((model): Contender => {
    announce(model);
    const validation = validate(spaces[model](problem, given), problem);
    const heldOut = heldOutPredictions(validation, problem);
    return { validation, heldOut, errors: batchErrors(heldOut.predictions, design.target) };
  });
  const best = least(contenders, ({ errors }) => mean(errors))!;
  const chosen = contenders.find(({ errors }) => {
    const excess = errors.map((error, batch) => error - best.errors[batch]);
    return mean(excess)! <= ERRORS_TO_WIN * standardErrorOf(excess) + 1e-3 * mean(best.errors)!;
  })!;

  const { map, moments } = chosen.validation.whole();
  const path = ridgePath(map, moments);
  // What each fold could solve may still be singular for all rows together, by a rounding error.
  let solution = path.solve(chosen.validation.best.lambda);
  for (let tries = 0; !solution && tries < 20; tries++)
    solution = path.solve((chosen.validation.best.lambda *= 10));
  const all = { start: 0, end: plan.rows };
  const predictor = clippedPredictor(map, solution!, problem, [all]);
  const fitted = new Float64Array(plan.rows);
  const clipped = predictor.predict(design.inputs, all, fitted);
  return {
    ...chosen,
    problem,
    contenders,
    map,
    moments,
    path,
    solution: solution!,
    predictor,
    fitted,
    clipped,
  };
}
