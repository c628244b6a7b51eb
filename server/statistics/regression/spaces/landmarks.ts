import { padded, withDenseArrays } from '../../numerics/dense';
import { seededUniform } from '../../numerics/random';
import type { Kernel } from './kernels';

export interface Landmarks {
  /** Indices of the chosen points. */
  chosen: number[];
  /** L⁻¹, where L·Lᵀ is the landmarks' kernel matrix. It is square, and padded with zeros. */
  whitener: Float64Array;
}

/** A point with less than this share of the most that is left unexplained would be a bad pivot. */
const WORST_PIVOT = 0.01;

/** Draws a point with a chance that follows what is left unexplained at it. */
function drawPivot(rest: Float64Array, uniform: () => number, tolerance: number): number {
  let largest = 0;
  let total = 0;
  for (let i = 0; i < rest.length; i++) largest = Math.max(largest, rest[i]);
  if (largest <= tolerance) return -1;
  const least = WORST_PIVOT * largest;
  for (let i = 0; i < rest.length; i++) if (rest[i] > least) total += rest[i];
  for (let i = 0, left = uniform() * total; i < rest.length; i++) {
    if (rest[i] <= least) continue;
    left -= rest[i];
    if (left <= 0) return i;
  }
  return rest.indexOf(largest);
}

/** Of a lower triangular matrix, given by its rows up to the diagonal. */
function inverseOf(rows: Float64Array[]): Float64Array {
  const width = padded(rows.length);
  return withDenseArrays([width * width, width * width], (loops, [lower, inverse]) => {
    rows.forEach((row, i) => lower.set(row, i * width));
    loops.invertLower(lower.byteOffset, rows.length, width, inverse.byteOffset);
    return inverse.slice();
  });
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
  const { chosen, factor } = withDenseArrays(lengths, (loops, [centres, point, column, explained, rows]) => {
    coordinates.forEach((values, d) => centres.set(values, d * width));
    const rest = new Float64Array(count).fill(1);
    const uniform = seededUniform(1);
    const chosen: number[] = [];
    for (let j = 0; j < rank; j++) {
      const pivot = drawPivot(rest, uniform, tolerance);
      if (pivot < 0) break;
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
      for (let i = 0; i < count; i++) {
        const entry = (column[i] - explained[i]) * scale;
        rows[i * rank + j] = entry;
        rest[i] -= entry * entry;
      }
      rest[pivot] = 0;
      chosen.push(pivot);
    }
    return { chosen, factor: chosen.map((pivot, i) => rows.slice(pivot * rank, pivot * rank + i + 1)) };
  });
  return { chosen, whitener: inverseOf(factor) };
}
