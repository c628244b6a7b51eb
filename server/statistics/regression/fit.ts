import { sequentialClock } from '../blocks/clock';
import type { Scheme } from '../blocks/folds';
import type { MixingEstimate } from '../mixing/estimate';
import { summarise } from '../numerics/summary';
import type { KernelChoice } from './choose-kernel';
import { type Design, firstRows } from './design';
import { designFolds } from './folds';
import { memoryOf, mixingOf, type Placement } from './memory';
import { type Fit, selectAndFit } from './select';
import type { Space } from './space';
import { directions } from '../numerics/directions';

export interface FitRequest extends KernelChoice {
  lambda?: number;
  validation?: 'blocked' | 'forward';
  foldCount?: number;
  design: Design;
  placement: Placement;
  /** Simplest first. */
  models: Space['model'][];
  /** How far back the inputs look: the horizon and the lags together. */
  reach: number;
  /** Of the inputs that were examined. */
  inputMixing: MixingEstimate[];
  progress(message: string): void;
}

export interface GappedFit extends Fit {
  residuals: Float64Array;
  residualMixing: MixingEstimate;
  /** The gap that the memory calls for, which is more than the plan's where the rows do not allow it. */
  wantedGap: number;
}

const MOST_ROUNDS = 3;
const PILOT_ROWS = 25_000;

/** Whether an input only ever moves one way, as time does. */
export function isTimeLike(values: Float64Array): boolean {
  const { rises, falls } = directions(values);
  return Math.min(rises, falls) <= 0.01 * (rises + falls);
}

/**
 * Fits with a gap that covers the memory of the inputs and of the residuals. The residuals depend on the fit,
 * and a gap that is too short gives an overfit whose residuals hide their memory, so the first gap is generous.
 */
export function fitWithGap(request: FitRequest): GappedFit {
  const { design, placement, models, reach, lambda, progress } = request;
  const rows = design.target.length;
  const overTime =
    design.inputs.length === 1 && models.some((model) => model !== 'linear') && isTimeLike(design.inputs[0]);
  const scheme: Scheme = request.validation === 'forward' ? 'forward' : overTime ? 'interleaved' : 'blocked';
  const centre = summarise(design.target).mean;
  // An input that never forgets, such as time or a season, has no gap to offer; then the residuals decide.
  const forgetting = request.inputMixing.filter(
    ({ verdict }) => verdict !== 'nonstationary' && verdict !== 'periodic',
  );
  const inputMemory = Math.max(0, ...forgetting.map(memoryOf));

  const attempt = (memory: number, tried: Space['model'][], rows: number): GappedFit => {
    const design = firstRows(request.design, rows);
    let message = 'Fitting';
    const tick = (): void => progress(message);
    const plan = designFolds(sequentialClock(rows), {
      scheme,
      count: request.foldCount,
      memory,
      horizon: reach,
    });
    const fit = selectAndFit(
      { design, centre, plan, lambda, tick },
      tried,
      request,
      (model) => (message = `Validating the ${model} model`),
    );
    const residuals = new Float64Array(rows);
    for (let row = 0; row < rows; row++) residuals[row] = design.target[row] - fit.fitted[row];
    message = "Estimating the residuals' β";
    const residualMixing = mixingOf(residuals, placement, tick);
    return {
      ...fit,
      residuals,
      residualMixing,
      wantedGap: reach + Math.max(inputMemory, memoryOf(residualMixing)),
    };
  };

  const pilot =
    design.inputs.length === 1 && models.some((model) => model !== 'linear') ? 'spline' : 'linear';
  // The start of a long series will do, unless its residuals never settle there.
  const pilotRows = Math.min(rows, Math.max(PILOT_ROWS, 20 * (reach + inputMemory)));
  const generous = Math.max(inputMemory, Math.ceil(Math.sqrt(pilotRows)));
  let fit = attempt(generous, [pilot], pilotRows);
  if (pilotRows < rows && !['independent', 'mixing'].includes(fit.residualMixing.verdict))
    fit = attempt(generous, [pilot], rows);
  for (let round = 1; round <= MOST_ROUNDS; round++) {
    fit = attempt(fit.wantedGap - reach, models, rows);
    const { capped, gap } = fit.problem.plan.inTime;
    if (capped || fit.wantedGap <= 1.25 * gap + 1) break;
  }
  return fit;
}
