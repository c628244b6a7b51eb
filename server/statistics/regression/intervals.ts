import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { deviation, range } from 'd3-array';
import { cutEvenly } from '../numerics/span';
import type { GappedFit } from './fit';
import { memoryOf } from './memory';
import { ridgePath } from './ridge';
import { type Moments, sumOfMoments } from './space';
import type { LinearSpace } from './spaces/linear';

const BLOCKS = { fewest: 6, most: 30, memoriesEach: 4 };
/** Small enough to leave no bias, and large enough to share a coefficient evenly among collinear inputs. */
const SLIGHT_PENALTY = 1e-9;

export interface LinearSummary {
  intercept: number;
  slopes: { estimate: number; lower: number; upper: number }[];
  /** The inputs do not determine an unpenalised fit, so the intervals are for the penalised coefficients. */
  penalised: boolean;
  /** Some estimate lies well away from the middle of its interval. */
  shrunk: boolean;
}

/**
 * 95% intervals from a jackknife that leaves out one long block at a time, with Student's t on the blocks.
 * Shrinkage would bias them, so they are centred on the unpenalised fit and stretched to hold the estimate.
 */
export function linearSummary(fit: GappedFit, space: LinearSpace): LinearSummary {
  const { problem, map, moments, solution, validation, residualMixing } = fit;
  const { design, centre, plan, tick } = problem;
  const wanted = Math.floor(plan.rows / (BLOCKS.memoriesEach * (memoryOf(residualMixing) + 1)));
  const most = design.inputs.length > 300 ? BLOCKS.fewest : BLOCKS.most;
  const count = Math.max(BLOCKS.fewest, Math.min(most, wanted));
  const varying = range(design.inputs.length).filter((j) => solution.weights[j] !== 0).length;
  const determined =
    plan.rows > 2 * varying + 2 &&
    fit.path.solve(SLIGHT_PENALTY) &&
    fit.path.describe(SLIGHT_PENALTY).degreesOfFreedom > varying + 0.5;
  const lambda = determined ? SLIGHT_PENALTY : Math.max(SLIGHT_PENALTY, validation.best.lambda);
  const slopesOf = (sums: Moments): number[] =>
    space.coefficients(ridgePath(map, sums).solve(lambda) ?? solution).slopes;

  const replicates = cutEvenly({ start: 0, end: plan.rows }, count).map((block) => {
    tick();
    return slopesOf(sumOfMoments([moments, map.moments(design, [block], centre)], -1));
  });
  const centres = slopesOf(moments);
  const reach = (tQuantile(0.975, count - 1) * (count - 1)) / Math.sqrt(count);
  const { intercept, slopes } = space.coefficients(solution);
  const margins = slopes.map((_, j) => reach * deviation(replicates, (each) => each[j])!);
  return {
    intercept: intercept + centre,
    slopes: slopes.map((estimate, j) => ({
      estimate,
      lower: Math.min(estimate, centres[j] - margins[j]),
      upper: Math.max(estimate, centres[j] + margins[j]),
    })),
    penalised: !determined,
    shrunk: slopes.some(
      (estimate, j) =>
        Math.abs(estimate - centres[j]) > Math.max(margins[j] / 2, 0.01 * Math.abs(centres[j])),
    ),
  };
}
