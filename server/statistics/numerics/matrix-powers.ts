import type { Matrix } from 'ml-matrix';

/**
 * Returns a function from k to start·stepᵏ. It must be called with rising k, in strides that are powers of
 * two and never shrink, so that each call costs one product and at most one squaring.
 */
export function risingPowers(start: Matrix, step: Matrix): (exponent: number) => Matrix {
  let product = start;
  let leap = step;
  let reached = 0;
  let stride = 1;
  return (exponent) => {
    for (; reached + stride < exponent; stride *= 2) leap = leap.mmul(leap);
    [product, reached] = [product.mmul(leap), exponent];
    return product;
  };
}
