import { type Banded, factoriseSum, quadraticForm, solveFactorised, traceOfSolve } from '../numerics/banded';
import { dot } from '../numerics/dense';
import { zeros } from '../numerics/small-arrays';
import { solvePositive } from '../numerics/solve-positive';
import { type FeatureMap, type Moments, rowCount, type Solution, type TargetSums } from './space';
import { type BandedProblem, tridiagonalised } from './tridiagonal';

/** The solutions of one problem for any λ. */
export interface RidgePath {
  /** Null where λ is too small for the arithmetic. */
  solve(lambda: number): Solution | null;
  solveEach(lambdas: number[]): (Solution | null)[];
  /** Solves the same problem for other targets, at a λ that can be solved. */
  solveFor(lambda: number, targets: TargetSums[]): Solution[];
  /** For a λ that can be solved. */
  describe(lambda: number): { degreesOfFreedom: number; penalty: number };
}

/** A variance below this share of the mean square is what cancellation leaves of none. */
const VANISHED_VARIANCE = 1e-11;

/** The reciprocal of each feature's standard deviation over these rows; 0 for one that is constant in them. */
function inverseDeviations(moments: Moments): Float64Array {
  const { gram, cross } = moments;
  const n = rowCount(moments);
  const inverses = zeros(gram.size);
  for (let j = 0; j < gram.size; j++) {
    const meanSquare = gram.entries[j * gram.width] / n;
    const variance = meanSquare - (cross[0][j] / n) ** 2;
    if (variance > VANISHED_VARIANCE * meanSquare) inverses[j] = 1 / Math.sqrt(variance);
  }
  return inverses;
}

function bandedProblem(form: FeatureMap['penalty'], moments: Moments): BandedProblem {
  if (form === 'standardised') return tridiagonalised(moments.gram, inverseDeviations(moments));
  if (form === 'norm') return tridiagonalised(moments.gram, zeros(moments.gram.size).fill(1));
  return { gram: moments.gram, penalty: form, toBasis: (sums) => sums, toWeights: (weights) => weights };
}

/** The penalised block of the normal equations at one λ, and the Schur complement that it leaves the free features. */
interface Factorised {
  factor: Banded;
  /** The penalised block's inverse times each free feature's sums. */
  solvedFree: Float64Array[];
  solveSchur(right: number[]): number[] | null;
}

/**
 * Minimises (1/n)·Σ(f(x) − y)² + λ·J²(f): Farahmand and Szepesvári, eq. 2. The free features go unpenalised, and
 * are solved for through their Schur complement.
 */
export function ridgePath({ penalty: form }: Pick<FeatureMap, 'penalty'>, moments: Moments): RidgePath {
  const { gram, penalty, toBasis, toWeights } = bandedProblem(form, moments);
  const sumsInBasis = toBasis(moments.cross);
  const freeSums = sumsInBasis.slice(0, -1);
  const target = {
    penalised: sumsInBasis.at(-1)!,
    free: freeSums.map((_, i) => moments.freeGram[i][freeSums.length]),
  };

  const factorisedAt = (lambda: number): Factorised | null => {
    const factor = factoriseSum(gram, rowCount(moments) * lambda, penalty);
    if (!factor) return null;
    const solvedFree = freeSums.map((sums) => solveFactorised(factor, sums));
    const schur = freeSums.map((sums, i) =>
      solvedFree.map((solved, j) => moments.freeGram[i][j] - dot(sums, solved)),
    );
    // Mostly the intercept is the only free feature, and a division spares building a matrix at every λ.
    const solveSchur: Factorised['solveSchur'] =
      schur.length === 1
        ? ([right]) => (schur[0][0] > 0 ? [right / schur[0][0]] : null)
        : (right) => solvePositive((i, j) => schur[i][j], right, 0);
    return { factor, solvedFree, solveSchur };
  };
  const solveInBasis = (
    { factor, solvedFree, solveSchur }: Factorised,
    sums: TargetSums,
  ): Solution | null => {
    const weights = solveFactorised(factor, sums.penalised);
    const free = solveSchur(freeSums.map((each, i) => sums.free[i] - dot(each, weights)));
    free?.forEach((offset, i) => {
      for (let k = 0; k < weights.length; k++) weights[k] -= offset * solvedFree[i][k];
    });
    return free && { weights, free };
  };
  const inFeatures = (solutions: (Solution | null)[]): (Solution | null)[] => {
    const weights = toWeights(solutions.map((each) => each?.weights ?? zeros(gram.size)));
    return solutions.map((each, k) => each && { weights: weights[k], free: each.free });
  };
  const solveEach: RidgePath['solveEach'] = (lambdas) =>
    inFeatures(lambdas.map(factorisedAt).map((factorised) => factorised && solveInBasis(factorised, target)));

  return {
    solve: (lambda) => solveEach([lambda])[0],
    solveEach,
    solveFor(lambda, targets) {
      const factorised = factorisedAt(lambda)!;
      const solutions = toBasis(targets.map(({ penalised }) => penalised)).map((penalised, k) =>
        solveInBasis(factorised, { penalised, free: targets[k].free }),
      );
      return inFeatures(solutions) as Solution[];
    },
    describe(lambda) {
      const factorised = factorisedAt(lambda)!;
      const { factor, solvedFree, solveSchur } = factorised;
      const form = (u: Float64Array, v: Float64Array, sign: number): number =>
        quadraticForm(
          penalty,
          u.map((value, k) => value + sign * v[k]),
        );
      // What the free features and the penalised ones can both fit is counted once.
      const shared = solvedFree.reduce(
        (sum, v, j) => sum + solveSchur(solvedFree.map((u) => (form(u, v, 1) - form(u, v, -1)) / 4))![j],
        0,
      );
      return {
        degreesOfFreedom: traceOfSolve(factor, gram) + freeSums.length - rowCount(moments) * lambda * shared,
        penalty: quadraticForm(penalty, solveInBasis(factorised, target)!.weights),
      };
    },
  };
}

/** The mean of (f(x) − y)² over the rows behind the moments, before clipping. */
export function meanSquaredError(moments: Moments, { weights, free }: Solution): number {
  const factorOf = (i: number): number => (i < free.length ? free[i] : -1);
  let sum = quadraticForm(moments.gram, weights);
  for (let i = 0; i <= free.length; i++) {
    sum += 2 * factorOf(i) * dot(moments.cross[i], weights);
    for (let j = 0; j <= free.length; j++) sum += factorOf(i) * factorOf(j) * moments.freeGram[i][j];
  }
  return Math.max(0, sum) / rowCount(moments);
}
