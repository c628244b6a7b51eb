import { sum } from 'd3-array';
import { padded, withDenseArrays } from '../numerics/dense';
import { meanSquaredError, ridgePath } from '../regression/ridge';
import { type Moments, rowCount, type Solution, sumOfMoments } from '../regression/space';
import { CHUNK, momentsFromGram } from '../regression/spaces/dense-moments';

type Penalty = 'norm' | 'standardised';

/** A regression whose rows are in time order. */
export interface Rows {
  count: number;
  /** The number of features. */
  size: number;
  /** Writes feature j of the rows from `first` on at j·CHUNK, and the target after the last feature. */
  write(first: number, count: number, into: Float64Array): void;
}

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

function momentsOf({ size, write }: Rows, start: number, end: number): Moments {
  const stride = padded(size + 2);
  return withDenseArrays([stride * CHUNK, stride * stride], (loops, [chunk, gram]) => {
    const target = size * CHUNK;
    for (let first = start; first < end; first += CHUNK) {
      const count = Math.min(CHUNK, end - first);
      if (count < CHUNK) chunk.fill(0);
      write(first, count, chunk);
      chunk.copyWithin(target + CHUNK, target, target + CHUNK).fill(1, target, target + count);
      loops.addGram(chunk.byteOffset, gram.byteOffset, stride, CHUNK);
    }
    return momentsFromGram(gram, stride, size, size);
  });
}

export function splitMoments(rows: Rows): SplitMoments {
  const split = Math.round(rows.count * (1 - LATER_SHARE));
  return [momentsOf(rows, 0, split), momentsOf(rows, split, rows.count)];
}

/** The moments as if each row came with its negative too, which holds the intercept at 0. */
export function throughOrigin({ gram, cross, freeGram }: Moments): Moments {
  return {
    gram,
    cross: [new Float64Array(gram.size), cross[1]],
    freeGram: [Float64Array.of(freeGram[0][0], 0), Float64Array.of(0, freeGram[1][1])],
  };
}

/**
 * Fits the earlier rows and scores each λ on the later ones. The very best score is mostly luck where rows are few,
 * so log λ is averaged, with weights that sharpen as the rows grow.
 */
function validatedLambda(penalty: Penalty, [earlier, later]: SplitMoments): number {
  const path = ridgePath({ penalty }, earlier);
  const errors = LAMBDAS.map((lambda) => {
    const solution = path.solve(lambda);
    return solution ? meanSquaredError(later, solution) : Infinity;
  });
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
export function solveRidge(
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

/** The fitted value of each row. */
export function fittedValues({ count, size, write }: Rows, { weights, free }: Solution): Float64Array {
  const fitted = new Float64Array(count).fill(free[0]);
  const chunk = new Float64Array((size + 1) * CHUNK);
  for (let first = 0; first < count; first += CHUNK) {
    const taken = Math.min(CHUNK, count - first);
    write(first, taken, chunk);
    for (let j = 0; j < size; j++) {
      const weight = weights[j];
      for (let row = 0; row < taken; row++) fitted[first + row] += weight * chunk[j * CHUNK + row];
    }
  }
  return fitted;
}

/** The positions from `start` to before `end` that pass the test. */
export function positionsWhere(start: number, end: number, passes: (t: number) => boolean): Int32Array {
  const positions = new Int32Array(Math.max(0, end - start));
  let count = 0;
  for (let t = start; t < end; t++) if (passes(t)) positions[count++] = t;
  return positions.subarray(0, count);
}

/** Writes the value `shift` after each of these rising positions, from `offset` on. */
export function gather(
  values: Float64Array,
  positions: Int32Array,
  shift: number,
  into: Float64Array,
  offset: number,
): void {
  const first = positions[0];
  if (positions.at(-1)! - first === positions.length - 1)
    into.set(values.subarray(first + shift, first + shift + positions.length), offset);
  else for (let row = 0; row < positions.length; row++) into[offset + row] = values[positions[row] + shift];
}
