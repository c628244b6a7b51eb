import type { Scheme } from '../blocks/folds';
import { DataError } from '../data-error';
import type { MixingEstimate } from '../mixing/estimate';
import { dot } from '../numerics/dense';
import { summarise } from '../numerics/summary';
import { minus } from '../series/arithmetic';
import type { KernelChoice } from './choose-kernel';
import { type Design, extentOver, isTimeLike } from './design';
import { designFolds } from './folds';
import { type Dependence, dependenceOf, memoryOf, type Placement } from './memory';
import { predictAll, predictorOf } from './predictor';
import { ridgePath } from './ridge';
import { type Fit, refitAt, selectAndFit } from './select';
import type { Model } from './space';
import { linearSpace } from './spaces/linear';
import { type Problem, TOO_EXTREME } from './validate';

interface FitRequest extends KernelChoice {
  lambda?: number;
  clip?: number;
  validation: 'blocked' | 'forward';
  foldCount?: number;
  design: Design;
  placement: Placement;
  /** Simplest first. */
  models: Model[];
  /** How far back the inputs look: the horizon and the lags together. */
  reach: number;
  /** Of the inputs that were examined. */
  inputMixing: MixingEstimate[];
  progress(message: string): void;
}

export interface GappedFit extends Fit {
  residuals: Float64Array;
  residualMixing: Dependence;
  /** The gap that the memory calls for, which is more than the plan's where the rows do not allow it. */
  wantedGap: number;
}

type Examined = Omit<GappedFit, keyof Fit>;

const MOST_ROUNDS = 3;
/** The memory is not known more closely than this, so a gap within this factor of it is not tried again. */
export const GAP_TOLERANCE = 1.25;
/** With more inputs than this, a pilot fit costs about as much as the second round that it might save. */
const PILOT = { mostInputs: 100, lambda: 1e-6 };

/** An input that never forgets, such as time or a season, has no gap to offer; then the residuals decide. */
export const forgetful = (inputs: MixingEstimate[]): MixingEstimate[] =>
  inputs.filter(({ verdict }) => verdict !== 'nonstationary' && verdict !== 'periodic');

/** Residuals that differ by less than this share of their sum of squares have the same β curve, to its own accuracy. */
const SAME_RESIDUALS = 1e-3;

function nearlyEqual(a: Float64Array, b: Float64Array): boolean {
  let apart = 0;
  for (let row = 0; row < a.length; row++) apart += (a[row] - b[row]) ** 2;
  return apart < SAME_RESIDUALS * dot(a, a);
}

/** A spline's line goes unpenalised, so each fold must see its input vary. */
function determinesSpline({ design, plan }: Problem): boolean {
  return plan.folds.every(({ train }) => {
    const { min, max } = extentOver(design.inputs[0], train);
    return min < max;
  });
}

function feasible(models: Model[], problem: Problem): Model[] {
  const kept = models.filter((model) => model !== 'spline' || determinesSpline(problem));
  if (kept.length > 0) return kept;
  throw new DataError(
    "The input is constant in some fold's training rows, which then do not determine a spline.",
    'model',
  );
}

function linearPilot({ design, centre, plan }: Problem): Float64Array {
  const all = { start: 0, end: plan.rows };
  const map = linearSpace(design).featuresFrom([all]);
  const solution = ridgePath(map, map.moments(design, [all], centre)).solve(PILOT.lambda);
  if (!solution) throw new DataError(TOO_EXTREME);
  return predictAll(predictorOf(map, solution, { centre }), design.inputs);
}

/**
 * Fits with a gap that covers the memory of the inputs and of the residuals. The residuals depend on the fit, and
 * a gap that is too short gives an overfit whose residuals hide their memory, so the first ones come from a stiff
 * pilot. A given λ is applied last: it changes neither the model nor the gap.
 */
export function fitWithGap(request: FitRequest): GappedFit {
  const { design, placement, models, reach, lambda, clip, foldCount: count, progress } = request;
  const curveInOne = design.inputs.length === 1 && models.some((model) => model !== 'linear');
  const overTime = curveInOne && count === undefined && isTimeLike(design.inputs[0]);
  const scheme: Scheme = request.validation === 'forward' ? 'forward' : overTime ? 'interleaved' : 'blocked';
  const centre = summarise(design.target).mean;
  const inputMemory = Math.max(0, ...forgetful(request.inputMixing).map(memoryOf));

  let message = 'Fitting';
  const tick = (): void => progress(message);
  const announce = (model: string): void => {
    message = `Validating the ${model} model`;
  };
  const problemWith = (memory: number): Problem => {
    const plan = designFolds(placement.clock, { scheme, count, memory, horizon: reach });
    if (plan.folds.length === 0)
      throw new DataError('The lags and the horizon leave no fold any rows to train on.', 'horizon');
    return { design, centre, plan, clip, tick };
  };
  let examined: Examined | undefined;
  const examine = (fitted: Float64Array): Examined => {
    const residuals = minus(design.target, fitted);
    message = "Estimating the residuals' β";
    const residualMixing =
      examined && nearlyEqual(residuals, examined.residuals)
        ? examined.residualMixing
        : dependenceOf(residuals, placement, tick);
    examined = {
      residuals,
      residualMixing,
      wantedGap: reach + Math.max(inputMemory, memoryOf(residualMixing)),
    };
    return examined;
  };

  let wantedGap = reach + inputMemory;
  if (design.inputs.length <= PILOT.mostInputs) {
    const generous = problemWith(Math.max(inputMemory, Math.ceil(Math.sqrt(design.target.length))));
    const pilot =
      curveInOne && determinesSpline(generous)
        ? selectAndFit(generous, ['spline'], {}, announce).fitted
        : linearPilot(generous);
    ({ wantedGap } = examine(pilot));
  }
  for (let round = 1; ; round++) {
    const problem = problemWith(wantedGap - reach);
    const fit = selectAndFit(problem, feasible(models, problem), request, announce);
    const left = examine(fit.fitted);
    const { gap, capped } = problem.plan.inTime;
    ({ wantedGap } = left);
    if (!capped && wantedGap > GAP_TOLERANCE * gap + 1 && round < MOST_ROUNDS) continue;
    if (lambda === undefined) return { ...fit, ...left };
    const given = refitAt(fit, lambda);
    return { ...given, ...examine(given.fitted), wantedGap };
  }
}
