import { addScaled, dot, entry } from './vectors';

/** Overwrites a matrix's lower triangle with its Cholesky factor. No pivot's square is taken to be below `least`. */
export function cholesky(a: usize, size: i32, least: f64): void {
  for (let i = 0; i < size; i++) {
    const row = a + ((i * size) << 3);
    for (let j = 0; j < i; j++) {
      const rest = entry(row, j) - dot(row, a + ((j * size) << 3), j);
      store<f64>(row + (j << 3), rest / entry(a, j * size + j));
    }
    store<f64>(row + (i << 3), sqrt(max(least, entry(row, i) - dot(row, row, i))));
  }
}

/** Sets `inverse`, which starts as zeros, to that of a lower triangular matrix. The rows of both are `stride` apart. */
export function invertLower(a: usize, size: i32, stride: i32, inverse: usize): void {
  for (let i = 0; i < size; i++) {
    const row = a + ((i * stride) << 3);
    const out = inverse + ((i * stride) << 3);
    const scale = 1 / entry(row, i);
    for (let j = 0; j < i; j++) addScaled(out, inverse + ((j * stride) << 3), -scale * entry(row, j), j + 1);
    store<f64>(out + (i << 3), scale);
  }
}
