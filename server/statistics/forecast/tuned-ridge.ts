// How a forecast's many small regressions choose λ. The solver is that of regression/ridge.ts.
import { sum } from 'd3-array';
import { zeros } from '../numerics/small-arrays';
import type { Span } from '../numerics/span';
import { countRows } from '../regression/design';
import { meanSquaredError, ridgePath } from '../regression/ridge';
import { type Moments, rowCount, type Solution, sumOfMoments } from '../regression/space';
import { splitAfter } from './spans';

type Penalty = 'norm' | 'standardised';

/** The moments of the earlier rows, and of the latest, on which λ is judged. */
export type SplitMoments = [earlier: Moments, later: Moments];

export interface Solved {
  solution: Solution;
  lambda: number;
  degreesOfFreedom(): number;
}

const LAMBDAS = [1e-6, 3e-4, 0.005, 0.03, 0.15, 0.8, 5, 100];
/** The weakest penalties all score alike, and would outvote the others. They must win clearly. */
const PRIOR_WEIGHTS = [0.003, 0.05, 0.5, 1, 1, 1, 1, 1];
const LATER_SHARE = 1 / 3;
const FEWEST_ROWS = 4;

/** The spans are in order of time. */
export function splitMoments(spans: Span[], momentsOf: (spans: Span[]) => Moments): SplitMoments {
  const [earlier, later] = splitAfter(spans, Math.round(countRows(spans) * (1 - LATER_SHARE)));
  return [momentsOf(earlier), momentsOf(later)];
}

/** The moments as if each row came with its negative too, which holds the intercept at 0. */
export function throughOrigin({ gram, cross, freeGram }: Moments): Moments {
  return {
    gram,
    cross: [zeros(gram.size), cross[1]],
    freeGram: [
      [freeGram[0][0], 0],
      [0, freeGram[1][1]],
    ],
  };
}

/**
 * Fits the earlier rows and scores each λ on the later ones. The very best score is mostly luck where rows are few,
 * so log λ is averaged, with weights that sharpen as the rows grow.
 */
function validatedLambda(penalty: Penalty, [earlier, later]: SplitMoments): number {
  const errors = ridgePath({ penalty }, earlier)
    .solveEach(LAMBDAS)
    .map((solution) => (solution ? meanSquaredError(later, solution) : Infinity));
  const best = Math.min(...errors);
  const weights = errors.map(
    (error, k) =>
      PRIOR_WEIGHTS[k] * (error === best ? 1 : (best / error) ** (2 * Math.sqrt(rowCount(later)))),
  );
  return Math.exp(sum(weights, (weight, k) => weight * Math.log(LAMBDAS[k])) / sum(weights));
}

/**
 * One ridge fit to the rows of all these series. Unless λ is given, it is raised until the solution is acceptable.
 * Null if there is none, or the rows are too few.
 */
export function tunedRidge(
  penalty: Penalty,
  series: SplitMoments[],
  given?: number,
  accepts: (solution: Solution) => boolean = () => true,
): Solved | null {
  const split: SplitMoments =
    series.length === 1
      ? series[0]
      : [sumOfMoments(series.map(([earlier]) => earlier)), sumOfMoments(series.map(([, later]) => later))];
  const all = sumOfMoments(split);
  if (rowCount(all) < FEWEST_ROWS) return null;
  const path = ridgePath({ penalty }, all);
  const weakest = given ?? validatedLambda(penalty, split);
  for (const lambda of [
    weakest,
    ...LAMBDAS.filter((stronger) => given === undefined && stronger > weakest),
  ]) {
    const solution = path.solve(lambda);
    if (solution && accepts(solution))
      return { solution, lambda, degreesOfFreedom: () => path.describe(lambda).degreesOfFreedom };
  }
  return null;
}
