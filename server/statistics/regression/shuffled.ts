import { range, shuffler } from 'd3-array';
import { seededUniform } from '../numerics/random';
import { cutEvenly } from '../numerics/span';
import { rowsOf } from './design';
import { ridgePath } from './ridge';
import type { Fit } from './select';
import { sumOfMoments } from './space';
import { type PathPoint, pathPoints } from './validate';

const FOLDS = 5;
/** Scoring this many rows shows the optimism well enough. */
const MOST_ROWS = 10_000;
/** In features cubed, which is what solving a fold costs. A wide model is scored on fewer of the folds. */
const WORK = 1e9;

/** What ordinary cross-validation would report along the same λ path, with the rows dealt to folds at random. */
export function shuffledPath({ problem, map, moments, validation }: Fit): PathPoint[] {
  const { design, centre, plan, tick } = problem;
  const uniform = seededUniform(2);
  const stride = Math.max(1, Math.floor(plan.rows / MOST_ROWS));
  const drawn = range(0, plan.rows - stride + 1, stride).map(
    (first) => first + Math.floor(uniform() * stride),
  );
  shuffler(uniform)(drawn);
  const affordable = Math.max(1, Math.floor(WORK / moments.gram.width ** 3));
  const folds = cutEvenly({ start: 0, end: drawn.length }, FOLDS)
    .slice(0, affordable)
    .map(({ start, end }) => {
      tick();
      const scored = map.moments(
        rowsOf(design, drawn.slice(start, end)),
        [{ start: 0, end: end - start }],
        centre,
      );
      return { map, scored, path: ridgePath(map, sumOfMoments([moments, scored], -1)) };
    });
  const lambdas = validation.path.map(({ lambda }) => lambda);
  return pathPoints(folds, lambdas).filter(({ error }) => error >= 0);
}
