import compiled from './compiled/dense';
import { zeros } from './small-arrays';
import type { Span } from './span';
import { workspaceOf } from './webassembly';

/** The functions of assembly/dense/, where they are documented. */
export interface DenseExports {
  addGram(a: number, c: number, size: number, apart: number, length: number): void;
  addLaggedGram(starts: number, follows: number, c: number, size: number, length: number): void;
  addLowerProduct(l: number, b: number, c: number, size: number, count: number): void;
  addProduct(a: number, b: number, c: number, rows: number, count: number, length: number): void;
  addCentred(y: number, x: number, centre: number, factor: number, length: number): void;
  plusScaled(out: number, x: number, y: number, factor: number, length: number): void;
  gatherLess(out: number, values: number, positions: number, levels: number, length: number): void;
  extendPath(
    path: number,
    length: number,
    lags: number,
    weights: number,
    size: number,
    intercept: number,
  ): void;
  reflect(reflections: number, size: number, vectors: number, count: number, back: boolean): void;
  reflectedBasis(reflections: number, size: number, basis: number): void;
  diagonalise(
    diagonal: number,
    below: number,
    size: number,
    negligible: number,
    basis: number,
    width: number,
  ): number;
  cholesky(a: number, size: number, least: number): void;
  invertLower(a: number, size: number, stride: number, inverse: number): void;
  multiplyVector(a: number, x: number, out: number, rows: number, stride: number, length: number): void;
  tridiagonalise(a: number, size: number, below: number, work: number): void;
  radialValues(
    point: number,
    centres: number,
    out: number,
    dimensions: number,
    count: number,
    squared: boolean,
    linear: number,
    quadratic: number,
  ): void;
}

const withWorkspace = workspaceOf<DenseExports>(compiled);

/** Lends `work` the hot loops, and zeroed arrays of the given lengths in their memory. */
export function withDenseArrays<T>(
  lengths: number[],
  work: (loops: DenseExports, arrays: Float64Array[]) => T,
): T {
  const bytes = lengths.reduce((sum, length) => sum + 8 * length + 64, 0);
  return withWorkspace(bytes, ({ exports, allocate }) =>
    work(
      exports,
      lengths.map((length) => allocate(Float64Array, length)),
    ),
  );
}

/** The same room as whole numbers, for the loops that take positions. */
export const asIntegers = ({ buffer, byteOffset, length }: Float64Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length);

/** Matrix products work on four rows at a time. */
export const padded = (size: number): number => 4 * Math.ceil(size / 4);

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Rows are summed this many at a time, so that they stay in the cache while each column is added. */
const ROWS_AT_ONCE = 2048;

/** Σ weight·(column − centre) at the rows of the span. */
export function weightedSum(
  columns: Float64Array[],
  weights: ArrayLike<number>,
  { start, end }: Span,
  centres?: number[],
): Float64Array {
  const totals = zeros(end - start);
  const room = padded(Math.min(ROWS_AT_ONCE, totals.length));
  withDenseArrays([room, room], (loops, [total, part]) => {
    for (let first = start; first < end; first += ROWS_AT_ONCE) {
      const count = Math.min(ROWS_AT_ONCE, end - first);
      total.fill(0);
      columns.forEach((values, j) => {
        part.set(values.subarray(first, first + count));
        loops.addCentred(total.byteOffset, part.byteOffset, centres?.[j] ?? 0, weights[j], padded(count));
      });
      totals.set(total.subarray(0, count), first - start);
    }
  });
  return totals;
}
