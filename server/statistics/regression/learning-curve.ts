import { mean } from 'd3-array';
import { purged } from '../blocks/folds';
import { cutEvenly, type Span } from '../numerics/span';
import { countRows } from './design';
import { meanSquaredError, ridgePath } from './ridge';
import type { Fit } from './select';
import { type Moments, rowCount, sumOfMoments } from './space';

const PIECES = 64;
const FEWEST_ROWS = 8;
/** In rows times features squared: about a fifth of a second. */
const WORK = 1e9;

/** Every `every`-th of the series' 64 pieces, from `first` on. */
function pieces(rows: number, first: number, every: number): Span[] {
  return cutEvenly({ start: 0, end: rows }, PIECES).filter((_, k) => k % every === first);
}

/**
 * Held-out error when training on a half, a quarter and so on, in pieces spread over the series. λ is scaled
 * from the chosen one as Theorem 5 scales it.
 */
export function learningCurve({ problem, validation }: Fit): { rows: number; error: number }[] {
  const { design, centre, tick } = problem;
  const { best, space } = validation;
  const { gram } = validation.folds[0].scored;
  const cost = (design.target.length + 10 * gram.width) * gram.width ** 2;
  const folds = validation.folds.slice(-Math.max(1, Math.floor(WORK / cost)));
  const densest = cost > 2 * WORK ? 4 : 2;
  // Each point costs a wide model a decomposition of its own, however few its rows.
  const sparsest = gram.width ** 3 > WORK / 4 ? densest : PIECES / 2;

  const curves = folds.map(({ map, path, train, scored }) => {
    const total = countRows(train);
    const end = train.at(-1)!.end;
    const points = new Map([[1, { rows: total, error: meanSquaredError(scored, path.solve(best.lambda)!) }]]);
    const parts: Moments[] = [];
    for (let every = sparsest; every >= densest; every /= 2) {
      tick();
      const added = parts.length ? pieces(end, every, 2 * every) : pieces(end, 0, every);
      parts.push(map.moments(design, purged(train, purged([{ start: 0, end }], added, 0), 0), centre));
      const moments = sumOfMoments(parts);
      const rows = rowCount(moments);
      const solution =
        rows >= FEWEST_ROWS &&
        ridgePath(map, moments).solve(best.lambda * (total / rows) ** (1 / (1 + space.capacity)));
      if (solution) points.set(every, { rows, error: meanSquaredError(scored, solution) });
    }
    return points;
  });
  return [...curves[0].keys()]
    .filter((every) => curves.every((points) => points.has(every)))
    .sort((a, b) => b - a)
    .map((every) => ({
      rows: mean(curves, (points) => points.get(every)!.rows)!,
      error: mean(curves, (points) => points.get(every)!.error)!,
    }));
}
