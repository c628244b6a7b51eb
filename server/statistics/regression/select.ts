import { least, mean, min } from 'd3-array';
import { DataError } from '../data-error';
import { summarise } from '../numerics/summary';
import { chooseKernel, type KernelChoice } from './choose-kernel';
import { batchErrors, type HeldOut, heldOutPredictions, type Predictor, predictorOf } from './predictor';
import { type RidgePath, ridgePath } from './ridge';
import type { FeatureMap, Model, Moments, Solution, Space } from './space';
import { determinesLeastSquares, linearSpace, varyingInputs } from './spaces/linear';
import { splineSpace } from './spaces/spline';
import {
  atLambda,
  type Problem,
  standardErrorOfMean,
  TOO_EXTREME,
  validate,
  type Validation,
} from './validate';

interface Contender {
  validation: Validation;
  heldOut: HeldOut;
  /** Mean squared held-out error in consecutive batches. */
  errors: number[];
}

/** The features of all rows, their moments and their solutions. */
interface Whole {
  map: FeatureMap;
  moments: Moments;
  path: RidgePath;
}

/** The chosen model, fitted to all rows. */
export interface Fit extends Contender, Whole {
  problem: Problem;
  contenders: Contender[];
  solution: Solution;
  predictor: Predictor;
  fitted: Float64Array;
  clipped: number;
}

/** What has been tuned more must win by this many standard errors, and by this share of the squared error. */
const TO_WIN = { standardErrors: 1.5, share: 1e-3 };
/** A kernel whose search found under this share of the simpler models' squared error is validated in full at once. */
const PROMISING = 0.9;
/** Shrinking fewer than three coefficients gains nothing on average (Stein, 1956). */
const LEAST_SQUARES = { alwaysUpTo: 2, rowsAnInput: 10 };

/** Squared errors under this share of the target's variance are rounding, whichever is the smaller. */
const ROUNDING = 1e-16;

function withinNoise({ errors }: Contender, best: Contender, { design }: Problem): boolean {
  if (mean(errors)! <= ROUNDING * summarise(design.target).sd ** 2) return true;
  const excess = errors.map((error, batch) => error - best.errors[batch]);
  return (
    mean(excess)! <= TO_WIN.standardErrors * standardErrorOfMean(excess) + TO_WIN.share * mean(best.errors)!
  );
}

function scored(validation: Validation, problem: Problem): Contender {
  const heldOut = heldOutPredictions(validation, problem);
  return { validation, heldOut, errors: batchErrors(heldOut.predictions, problem.design.target) };
}

/** A penalty biases the coefficients, so a linear model goes without one unless it clearly predicts better with it. */
function unpenalisedIfAsGood(penalised: Contender, problem: Problem): Contender {
  const { space, folds } = penalised.validation;
  const inputs = varyingInputs(problem.design);
  if (problem.plan.rows < LEAST_SQUARES.rowsAnInput * inputs) return penalised;
  const validation = atLambda(penalised.validation, 10 ** space.grid.lowest);
  if (!validation || !folds.every(({ path }) => determinesLeastSquares(path, inputs))) return penalised;
  const plain = scored(validation, problem);
  return inputs <= LEAST_SQUARES.alwaysUpTo || withinNoise(plain, penalised, problem) ? plain : penalised;
}

function contenderOf(model: Model, problem: Problem, given: KernelChoice, simpler: Contender[]): Contender {
  const validated = (space: Space): Contender => scored(validate(space, problem), problem);
  if (model === 'linear') return unpenalisedIfAsGood(validated(linearSpace(problem.design)), problem);
  if (model === 'spline') return validated(splineSpace(problem.design));
  const kernel = chooseKernel(problem, given);
  const toBeat = min(simpler, ({ errors }) => mean(errors));
  if (toBeat === undefined || kernel.sketch.error < PROMISING * toBeat) return validated(kernel);
  // The sketch costs a fraction, and its scales have seen the held-out rows. Where even it gains nothing, it is final.
  const sketch = validated(kernel.sketch.space);
  return mean(sketch.errors)! < (1 - TO_WIN.share) * toBeat ? validated(kernel) : sketch;
}

/** Fits all rows at the λ of `validation`, which takes the place of `replaced` among the contenders. */
function fitAll(
  problem: Problem,
  whole: Whole,
  contenders: Contender[],
  replaced: Validation,
  validation: Validation,
): Fit {
  const kept = contenders.find((each) => each.validation === validation);
  const chosen = kept ?? scored(validation, problem);
  const solution = whole.path.solve(validation.best.lambda)!;
  const predictor = predictorOf(whole.map, solution, problem);
  const fitted = new Float64Array(problem.plan.rows);
  const clipped = predictor.predict(problem.design.inputs, { start: 0, end: fitted.length }, fitted);
  return {
    ...whole,
    ...chosen,
    problem,
    contenders: contenders.map((each) => (each.validation === replaced ? chosen : each)),
    solution,
    predictor,
    fitted,
    clipped,
  };
}

/**
 * What each fold could solve may still be singular for all rows together, by a rounding error. Then the best λ
 * that all can solve is taken, with its own error.
 */
export function solvableFor(path: RidgePath, validation: Validation): Validation {
  if (path.solve(validation.best.lambda)) return validation;
  const solvable = validation.path.filter(({ lambda }) => path.solve(lambda));
  const best = least(solvable, ({ error }) => error);
  if (!best) throw new DataError(TOO_EXTREME);
  return { ...validation, best };
}

/** Validates the models, listed simplest first, on the same folds, and fits the simplest within noise of the best. */
export function selectAndFit(
  problem: Problem,
  models: Model[],
  given: KernelChoice,
  announce: (model: Model) => void,
): Fit {
  const contenders: Contender[] = [];
  for (const model of models) {
    announce(model);
    contenders.push(contenderOf(model, problem, given, contenders));
  }
  const best = least(contenders, ({ errors }) => mean(errors))!;
  const { validation } = contenders.find((each) => withinNoise(each, best, problem))!;
  const { map, moments } = validation.whole();
  const path = ridgePath(map, moments);
  return fitAll(problem, { map, moments, path }, contenders, validation, solvableFor(path, validation));
}

/** The same model on the same folds at a λ in the data's units, or at the least that the arithmetic can tell from 0. */
export function refitAt(fit: Fit, lambda: number): Fit {
  const { lambdaUnit, grid } = fit.validation.space;
  const validation = atLambda(fit.validation, Math.max(lambda / lambdaUnit, 10 ** grid.lowest));
  if (!validation || !fit.path.solve(validation.best.lambda))
    throw new DataError(
      'This λ is too small for these inputs, which then do not determine a fit. Use a larger one.',
      'lambda',
    );
  return fitAll(fit.problem, fit, fit.contenders, fit.validation, validation);
}

/** In the data's units. */
export const lambdaOf = ({ validation: { best, space } }: Fit): number => best.lambda * space.lambdaUnit;
