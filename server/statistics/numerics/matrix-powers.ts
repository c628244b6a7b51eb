/**
 * Returns a function from k to start·stepᵏ. It must be called with rising k, in strides that are powers of
 * two and never shrink, so that each call costs one product and at most one squaring.
 */
export function risingPowers<M>(start: M, step: M, times: (a: M, b: M) => M): (exponent: number) => M {
  let product = start;
  let leap = step;
  let reached = 0;
  let stride = 1;
  return (exponent) => {
    for (; reached + stride < exponent; stride *= 2) leap = times(leap, leap);
    product = times(product, leap);
    reached = exponent;
    return product;
  };
}
