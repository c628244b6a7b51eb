import { deviation, least, range, sum } from 'd3-array';
import type { Fold } from '../blocks/folds';
import { DataError } from '../data-error';
import type { Design } from './design';
import { type DesignFolds, partitionByRole } from './folds';
import { meanSquaredError, type RidgePath, ridgePath } from './ridge';
import { type FeatureMap, type Moments, rowCount, type Space, sumOfMoments } from './space';

/** What stays the same while models are compared. */
export interface Problem {
  design: Design;
  /** About the target's mean. It only keeps sums accurate: the intercept is free. */
  centre: number;
  plan: DesignFolds;
  /** The user's λ, in the data's units. */
  lambda?: number;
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
  const parts = [...partitionByRole(plan)].map(([roles, spans]) => ({
    roles,
    moments: map.moments(design, spans, centre),
  }));
  const sumWhere = (keep: (roles: string) => boolean): Moments =>
    sumOfMoments(parts.filter(({ roles }) => keep(roles)).map(({ moments }) => moments));
  const folds = plan.folds.map((fold, k) =>
    solved(
      fold,
      map,
      sumWhere((roles) => roles[k] === 'r'),
      sumWhere((roles) => roles[k] === 'e'),
    ),
  );
  return { folds, whole: () => ({ map, moments: sumWhere(() => true) }) };
}

/** The error is NaN where λ is too small for the arithmetic. */
export function pathPoint(folds: SolvedFold[], lambda: number): PathPoint {
  const errors = folds.map(({ path, scored }) => {
    const solution = path.solve(lambda);
    return solution ? meanSquaredError(scored, solution) : NaN;
  });
  const counts = folds.map(({ scored }) => rowCount(scored));
  const error = errors.reduce((total, each, k) => total + each * counts[k], 0) / sum(counts);
  return { lambda, error, standardError: (deviation(errors) ?? 0) / Math.sqrt(folds.length) };
}

const STEP = 0.5;
const LEVEL = 1e-7;

/** Cross-validates a space over λ. While the best λ is at an edge of the grid, the grid widens. */
export function validate(space: Space, problem: Problem): Validation {
  const { folds, whole } = solveFolds(space, problem);
  const { from, to, lowest, highest } = space.grid;
  const points = new Map<number, PathPoint>();
  const tryPower = (power: number): void => {
    problem.tick();
    if (power >= lowest && power <= highest && !points.has(power))
      points.set(power, pathPoint(folds, 10 ** power));
  };
  const bestPower = (): number =>
    least(
      [...points].filter(([, { error }]) => error >= 0),
      ([, { error }]) => error,
    )?.[0] ?? NaN;
  range(from, to + STEP / 2, STEP).forEach(tryPower);
  // The widening ends where the error has levelled off, as it does once λ no longer matters.
  for (
    let before = Infinity, error;
    (error = points.get(bestPower())?.error ?? NaN) < (1 - LEVEL) * before;
    before = error
  ) {
    [bestPower() - STEP, bestPower() + STEP].forEach(tryPower);
  }
  [bestPower() - STEP / 2, bestPower() + STEP / 2].forEach(tryPower);

  const given =
    problem.lambda === undefined ? undefined : Math.max(problem.lambda / space.lambdaUnit, 10 ** lowest);
  const best = given === undefined ? points.get(bestPower()) : pathPoint(folds, given);
  if (!best || !(best.error >= 0)) {
    throw given === undefined
      ? new DataError('The values are too extreme to fit. Rescale the columns.')
      : new DataError(
          'This λ is too small for these inputs, which then do not determine a fit. Use a larger one.',
          'lambda',
        );
  }
  const path = [...points.values(), ...(given === undefined ? [] : [best])].filter(({ error }) => error >= 0);
  return { space, folds, whole, best, path: path.sort((a, b) => a.lambda - b.lambda) };
}
