import { copyOf, zeros } from './small-arrays';

/** A symmetric matrix by its lower band: entry (i, i − k) is `entries[i·width + k]`, for k below `width`. */
export interface Banded {
  size: number;
  width: number;
  entries: Float64Array;
}

/** L and D of L·D·Lᵀ in the same storage, D on the diagonal. Null unless the matrix is positive definite. */
export function factorise({ size, width, entries }: Banded): Banded | null {
  return factoriseInPlace(size, width, copyOf(entries));
}

/** The same for A + weight·B, which are equally wide. */
export function factoriseSum({ size, width, entries }: Banded, weight: number, other: Banded): Banded | null {
  const sum = zeros(entries.length);
  for (let k = 0; k < sum.length; k++) sum[k] = entries[k] + weight * other.entries[k];
  return factoriseInPlace(size, width, sum);
}

function factoriseInPlace(size: number, width: number, factor: Float64Array): Banded | null {
  for (let i = 0; i < size; i++) {
    const reach = Math.min(i, width - 1);
    for (let k = reach; k >= 0; k--) {
      let sum = factor[i * width + k];
      for (let m = k + 1; m <= reach; m++)
        sum -= factor[i * width + m] * factor[(i - k) * width + m - k] * factor[(i - m) * width];
      factor[i * width + k] = k ? sum / factor[(i - k) * width] : sum;
    }
    if (!(factor[i * width] > 0)) return null;
  }
  return { size, width, entries: factor };
}

export function solveFactorised({ size, width, entries }: Banded, right: Float64Array): Float64Array {
  const x = copyOf(right);
  for (let i = 0; i < size; i++)
    for (let k = 1; k < width && k <= i; k++) x[i] -= entries[i * width + k] * x[i - k];
  for (let i = size - 1; i >= 0; i--) {
    x[i] /= entries[i * width];
    for (let k = 1; k < width && i + k < size; k++) x[i] -= entries[(i + k) * width + k] * x[i + k];
  }
  return x;
}

/** trace(A⁻¹·B), from the band of A⁻¹ alone (Hutchinson and de Hoog, 1985). B is no wider than A. */
export function traceOfSolve({ size, width, entries }: Banded, other: Banded): number {
  const inverse = zeros(entries.length);
  const at = (i: number, j: number): number => inverse[Math.max(i, j) * width + Math.abs(i - j)];
  let trace = 0;
  for (let j = size - 1; j >= 0; j--) {
    const reach = Math.min(width - 1, size - 1 - j);
    for (let k = reach; k >= 0; k--) {
      let value = k ? 0 : 1 / entries[j * width];
      for (let m = 1; m <= reach; m++) value -= entries[(j + m) * width + m] * at(j + m, j + k);
      inverse[(j + k) * width + k] = value;
      if (k < other.width) trace += (k ? 2 : 1) * value * other.entries[(j + k) * other.width + k];
    }
  }
  return trace;
}

/** xᵀ·A·x. */
export function quadraticForm({ size, width, entries }: Banded, x: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    let below = 0;
    for (let k = 1, reach = Math.min(i, width - 1); k <= reach; k++)
      below += entries[i * width + k] * x[i - k];
    sum += x[i] * (entries[i * width] * x[i] + 2 * below);
  }
  return sum;
}
