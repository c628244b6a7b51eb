import { padded, withDenseArrays } from './dense';

/** A matrix stored row by row, for code that multiplies and decomposes many. */
export interface Dense {
  rows: number;
  columns: number;
  entries: Float64Array;
}

export function denseOf(rows: number, columns: number, entry: (i: number, j: number) => number): Dense {
  const entries = new Float64Array(rows * columns);
  for (let i = 0; i < rows; i++) for (let j = 0; j < columns; j++) entries[i * columns + j] = entry(i, j);
  return { rows, columns, entries };
}

/** The rows one below the other, each times `factor`. */
export function stacked(rows: Float64Array[], factor = 1): Dense {
  const columns = rows[0].length;
  const entries = new Float64Array(rows.length * columns);
  for (let i = 0; i < rows.length; i++) entries.set(rows[i], i * columns);
  if (factor !== 1) for (let k = 0; k < entries.length; k++) entries[k] *= factor;
  return { rows: rows.length, columns, entries };
}

/** A view, not a copy. */
export const rowOf = ({ columns, entries }: Dense, i: number): Float64Array =>
  entries.subarray(i * columns, (i + 1) * columns);

export function transposed({ rows, columns, entries }: Dense): Dense {
  const flipped = new Float64Array(entries.length);
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < columns; j++) flipped[j * rows + i] = entries[i * columns + j];
  return { rows: columns, columns: rows, entries: flipped };
}

function copyRows(
  from: Float64Array,
  fromStride: number,
  to: Float64Array,
  toStride: number,
  rows: number,
): void {
  const length = Math.min(fromStride, toStride);
  if (fromStride === toStride) to.set(from.subarray(0, rows * length));
  else
    for (let i = 0; i < rows; i++)
      for (let j = 0; j < length; j++) to[i * toStride + j] = from[i * fromStride + j];
}

/** Up to this many multiplications, a product costs less than the copying that the hot loops need. */
const SMALL_PRODUCT = 512;
const even = (size: number): number => size + (size % 2);

/** A·Bᵀ. */
export function timesTransposed(a: Dense, b: Dense): Dense {
  const entries = new Float64Array(a.rows * b.rows);
  const product = { rows: a.rows, columns: b.rows, entries };
  if (entries.length * a.columns <= SMALL_PRODUCT) {
    for (let i = 0; i < a.rows; i++)
      for (let j = 0; j < b.rows; j++)
        for (let k = 0; k < a.columns; k++)
          entries[i * b.rows + j] += a.entries[i * a.columns + k] * b.entries[j * a.columns + k];
    return product;
  }
  const rows = padded(a.rows);
  const count = even(b.rows);
  const length = even(a.columns);
  withDenseArrays([rows * length, count * length, rows * count], (loops, [left, right, out]) => {
    copyRows(a.entries, a.columns, left, length, a.rows);
    copyRows(b.entries, b.columns, right, length, b.rows);
    loops.addProduct(left.byteOffset, right.byteOffset, out.byteOffset, rows, count, length);
    copyRows(out, count, entries, b.rows, a.rows);
  });
  return product;
}

export const times = (a: Dense, b: Dense): Dense => timesTransposed(a, transposed(b));

function decomposed({ rows: size, entries }: Dense, width: number): { values: Float64Array; vectors: Dense } {
  const lengths = [size * size, size * width, size, size, 2 * size];
  return withDenseArrays(lengths, (loops, [matrix, basis, diagonal, below, work]) => {
    matrix.set(entries);
    loops.tridiagonalise(matrix.byteOffset, size, below.byteOffset, work.byteOffset);
    if (width) loops.reflectedBasis(matrix.byteOffset, size, basis.byteOffset);
    let norm = 0;
    for (let i = 0; i < size; i++) {
      diagonal[i] = matrix[i * size + i];
      norm = Math.max(norm, Math.abs(diagonal[i]) + Math.abs(below[i]));
    }
    const negligible = Math.max(Number.EPSILON * norm, 1e-140);
    if (!loops.diagonalise(diagonal.byteOffset, below.byteOffset, size, negligible, basis.byteOffset, width))
      throw new Error('The matrix has no eigenvalues, as it holds an entry that is not finite.');
    return { values: diagonal.slice(), vectors: { rows: size, columns: width, entries: basis.slice() } };
  });
}

/** Of a symmetric matrix, in no particular order. */
export const eigenvalues = (symmetric: Dense): Float64Array =>
  symmetric.rows === 1 ? symmetric.entries : decomposed(symmetric, 0).values;

/** Of a symmetric matrix, the largest value first. The vectors have length 1. */
export function eigenpairs(symmetric: Dense): { value: number; vector: Float64Array }[] {
  const { values, vectors } = decomposed(symmetric, symmetric.rows);
  return Array.from(values, (value, k) => ({ value, vector: rowOf(vectors, k) })).sort(
    (a, b) => b.value - a.value,
  );
}

/** W such that W·covariance·Wᵀ is about the identity. The ridge lets variables be copies of each other. */
export function whitening({ rows: size, entries }: Dense, ridge: number): Dense {
  return withDenseArrays([size * size, size * size], (loops, [matrix, inverse]) => {
    matrix.set(entries);
    for (let i = 0; i < size; i++) matrix[i * size + i] += ridge;
    // No exact pivot's square is below the ridge, but that of rounded sums can be.
    loops.cholesky(matrix.byteOffset, size, ridge);
    loops.invertLower(matrix.byteOffset, size, size, inverse.byteOffset);
    return { rows: size, columns: size, entries: inverse.slice() };
  });
}
