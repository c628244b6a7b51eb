import { deviation, least, range, sum } from 'd3-array';
import type { Fold } from '../blocks/folds';
import { DataError } from '../data-error';
import type { Design } from './design';
import { type DesignFolds, partitionByRole, type Role } from './folds';
import { meanSquaredError, type RidgePath, ridgePath } from './ridge';
import { type FeatureMap, type Moments, rowCount, type Space, sumOfMoments } from './space';

/** What stays the same while models are compared. */
export interface Problem {
  design: Design;
  /** About the target's mean. It only keeps sums accurate: the intercept is free. */
  centre: number;
  plan: DesignFolds;
  /** L: predictions are truncated to [−L, L]. */
  clip?: number;
  tick(): void;
}

export interface SolvedFold {
  map: FeatureMap;
  path: RidgePath;
  /** The moments of the rows to score on. */
  scored: Moments;
}

export interface PathPoint {
  /** In the solver's units. */
  lambda: number;
  error: number;
  standardError: number;
}

export interface Validation {
  space: Space;
  folds: (Fold & SolvedFold)[];
  /** Mean squared held-out error, by rising λ. */
  path: PathPoint[];
  best: PathPoint;
  /** The features and moments of all rows. */
  whole(): { map: FeatureMap; moments: Moments };
}

export const standardErrorOfMean = (values: number[]): number =>
  (deviation(values) ?? 0) / Math.sqrt(values.length);

function solveFolds(
  space: Space,
  { design, centre, plan, tick }: Problem,
): Pick<Validation, 'folds' | 'whole'> {
  const all = [{ start: 0, end: plan.rows }];
  const solved = (fold: Fold, map: FeatureMap, training: Moments, scored: Moments): Fold & SolvedFold => {
    tick();
    return { ...fold, map, path: ridgePath(map, training), scored };
  };
  const afresh: Validation['whole'] = () => {
    const map = space.featuresFrom(all);
    return { map, moments: map.moments(design, all, centre) };
  };
  if (!space.sharesFeatures) {
    const folds = plan.folds.map((fold) => {
      const map = space.featuresFrom(fold.train);
      return solved(
        fold,
        map,
        map.moments(design, fold.train, centre),
        map.moments(design, fold.test, centre),
      );
    });
    return { folds, whole: afresh };
  }
  const map = space.featuresFrom(all);
  const parts = partitionByRole(plan).map(({ roles, spans }) => ({
    roles,
    moments: map.moments(design, spans, centre),
  }));
  const sumWhere = (keep: (roles: Role[]) => boolean): Moments =>
    sumOfMoments(parts.filter(({ roles }) => keep(roles)).map(({ moments }) => moments));
  const folds = plan.folds.map((fold, k) =>
    solved(
      fold,
      map,
      sumWhere((roles) => roles[k] === 'train'),
      sumWhere((roles) => roles[k] === 'test'),
    ),
  );
  return { folds, whole: () => ({ map, moments: sumWhere(() => true) }) };
}

/** The error is NaN where λ is too small for the arithmetic. */
export function pathPoints(folds: SolvedFold[], lambdas: number[]): PathPoint[] {
  const byFold = folds.map(({ path, scored }) =>
    path.solveEach(lambdas).map((solution) => (solution ? meanSquaredError(scored, solution) : NaN)),
  );
  const counts = folds.map(({ scored }) => rowCount(scored));
  return lambdas.map((lambda, at) => {
    const errors = byFold.map((each) => each[at]);
    const error = errors.reduce((total, each, k) => total + each * counts[k], 0) / sum(counts);
    return { lambda, error, standardError: standardErrorOfMean(errors) };
  });
}

/** In powers of ten of λ. */
const STEP = 0.5;
/** The error has levelled off, as it does once λ no longer matters, when a step gains less than this share. */
const LEVELLED = 1e-7;

export const TOO_EXTREME = 'The values are too extreme to fit. Rescale the columns.';

const byLambda = (points: PathPoint[]): PathPoint[] => points.toSorted((a, b) => a.lambda - b.lambda);

/** Cross-validates a space over λ. While the best λ is at an edge of the grid, the grid widens. */
export function validate(space: Space, problem: Problem): Validation {
  const { folds, whole } = solveFolds(space, problem);
  const { from, to, lowest, highest } = space.grid;
  const points = new Map<number, PathPoint>();
  const tryPowers = (powers: number[]): void => {
    problem.tick();
    const untried = powers.filter((power) => power >= lowest && power <= highest && !points.has(power));
    if (untried.length === 0) return;
    const lambdas = untried.map((power) => 10 ** power);
    pathPoints(folds, lambdas).forEach((point, k) => points.set(untried[k], point));
  };
  const solved = (): [number, PathPoint][] => [...points].filter(([, { error }]) => error >= 0);
  const bestSoFar = (): [number, PathPoint] => {
    const best = least(solved(), ([, { error }]) => error);
    if (!best) throw new DataError(TOO_EXTREME);
    return best;
  };
  const tryBeside = (distance: number): number => {
    const [power, { error }] = bestSoFar();
    tryPowers([power - distance, power + distance]);
    return 1 - bestSoFar()[1].error / error;
  };
  tryPowers(range(from, to + STEP / 2, STEP));
  for (let gain = Infinity; gain > LEVELLED;) gain = tryBeside(STEP);
  tryBeside(STEP / 2);
  return { space, folds, whole, best: bestSoFar()[1], path: byLambda(solved().map(([, point]) => point)) };
}

/** The same validation with this λ, in the solver's units, as its choice. Null if some fold cannot solve it. */
export function atLambda(validation: Validation, lambda: number): Validation | null {
  const [best] = pathPoints(validation.folds, [lambda]);
  const others = validation.path.filter((point) => point.lambda !== lambda);
  return best.error >= 0 ? { ...validation, best, path: byLambda([...others, best]) } : null;
}
