import { padded, withDenseArrays } from '../../numerics/dense';
import { seededUniform } from '../../numerics/random';
import type { Kernel } from './kernels';

export interface Landmarks {
  /** Indices of the chosen points. */
  chosen: number[];
  /** Row i holds the first i + 1 entries of row i of L, where L·Lᵀ is the landmarks' kernel matrix. */
  factor: Float64Array[];
}

/** Draws a point with a chance that follows what is left unexplained at it. Nearly explained ones would be bad pivots. */
function drawPivot(rest: Float64Array, uniform: () => number, tolerance: number): number {
  let largest = 0;
  let total = 0;
  for (let i = 0; i < rest.length; i++) largest = Math.max(largest, rest[i]);
  if (largest <= tolerance) return -1;
  for (let i = 0; i < rest.length; i++) if (rest[i] > largest / 100) total += rest[i];
  let left = uniform() * total;
  const drawn = rest.findIndex((value) => value > largest / 100 && (left -= value) <= 0);
  return drawn < 0 ? rest.indexOf(largest) : drawn;
}

/**
 * Randomly pivoted Cholesky (Chen, Epperly, Tropp and Webber, 2022) of the points' kernel matrix. It stops at
 * `maxRank`, or once the matrix is matched to `tolerance`. `coordinates` holds one array a dimension.
 */
export function chooseLandmarks(
  coordinates: Float64Array[],
  kernel: Kernel,
  maxRank: number,
  tolerance: number,
): Landmarks {
  const dimensions = coordinates.length;
  const count = coordinates[0].length;
  const width = padded(count);
  const rank = Math.min(maxRank, count);
  const lengths = [dimensions * width, dimensions, width, count, count * rank];
  return withDenseArrays(lengths, (loops, [centres, point, column, explained, rows]) => {
    coordinates.forEach((values, d) => centres.set(values, d * width));
    const rest = new Float64Array(count).fill(1);
    const uniform = seededUniform(1);
    const chosen: number[] = [];
    for (let j = 0, pivot: number; j < rank && (pivot = drawPivot(rest, uniform, tolerance)) >= 0; j++) {
      for (let d = 0; d < dimensions; d++) point[d] = coordinates[d][pivot];
      loops.radialValues(
        point.byteOffset,
        centres.byteOffset,
        column.byteOffset,
        dimensions,
        width,
        kernel.squared,
        kernel.linear,
        kernel.quadratic,
      );
      loops.multiplyVector(
        rows.byteOffset,
        rows.byteOffset + 8 * pivot * rank,
        explained.byteOffset,
        count,
        rank,
        j,
      );
      const scale = 1 / Math.sqrt(rest[pivot]);
      for (let i = 0; i < count; i++)
        rest[i] -= (rows[i * rank + j] = (column[i] - explained[i]) * scale) ** 2;
      rest[pivot] = 0;
      chosen.push(pivot);
    }
    return { chosen, factor: chosen.map((pivot, i) => rows.slice(pivot * rank, pivot * rank + i + 1)) };
  });
}
