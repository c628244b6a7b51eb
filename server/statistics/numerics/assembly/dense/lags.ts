// Passes over series for the forecasts' regressions. Positions and lags are arrays of i32.
import { entry } from './vectors';

/** out[k] = values[positions[k]] − levels[k]. */
export function gatherLess(out: usize, values: usize, positions: usize, levels: usize, length: i32): void {
  for (let k = 0; k < length; k++)
    store<f64>(out + (k << 3), entry(values, load<i32>(positions + (k << 2))) - entry(levels, k));
}

function lagTerm(now: usize, lags: usize, weights: usize, j: i32): f64 {
  return entry(weights, j) * load<f64>(now - (load<i32>(lags + (j << 2)) << 3));
}

/** Fills `length` values from `path` on by an autoregression with `size` lags, which reach back before `path`. */
export function extendPath(
  path: usize,
  length: i32,
  lags: usize,
  weights: usize,
  size: i32,
  intercept: f64,
): void {
  for (let now = path, end = path + (length << 3); now < end; now += 8) {
    // Two sums, and the furthest lags first, so that the processor need not wait for the last value.
    let odd = intercept;
    let even = 0.0;
    let j = size - 1;
    for (; j > 0; j -= 2) {
      odd += lagTerm(now, lags, weights, j);
      even += lagTerm(now, lags, weights, j - 1);
    }
    store<f64>(now, odd + even + (j === 0 ? lagTerm(now, lags, weights, 0) : 0));
  }
}
