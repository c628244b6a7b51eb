import { dot } from '../../numerics/dense';

/** (1 − B)^d·(x(t) − Σ ar·x(t−i)) = e(t) + Σ ma·e(t−i). */
export interface LinearModel {
  ar: number[];
  ma: number[];
  d: number;
}

/** No fitted root lies nearer to 1: a memory of ten times the series already looks like a random walk. */
export const slowestRoot = (n: number): number => 1 - 0.1 / n;

/** Turns the first `order` coefficients of a predictor, whose last is `partial`, into the best predictor of one order less. */
function stepDown(coefficients: number[], order: number, partial: number): void {
  for (let i = 0, j = order - 2; i <= j; i++, j--) {
    const near = coefficients[i];
    const far = coefficients[j];
    coefficients[i] = (near + partial * far) / (1 - partial * partial);
    coefficients[j] = (far + partial * near) / (1 - partial * partial);
  }
}

/** Whether the roots of 1 − Σ c·zⁱ all lie beyond 1/radius. */
export function rootsWithin(coefficients: number[], radius: number): boolean {
  const current = coefficients.slice();
  for (let i = 0, power = radius; i < current.length; i++, power *= radius) current[i] /= power;
  for (let order = current.length; order > 0; order--) {
    if (!(Math.abs(current[order - 1]) < 1)) return false;
    stepDown(current, order, current[order - 1]);
  }
  return true;
}

/** How many lags the inverse of 1 − Σ c·zⁱ takes to fall by a factor e. */
export function timeConstant(coefficients: number[]): number {
  let lags = 0.25;
  while (lags < 1e8 && !rootsWithin(coefficients, Math.exp(-1 / lags))) lags *= 1.1;
  return lags;
}

/** Rounding can carry a partial correlation of a stationary model up to 1. */
const HIGHEST_PARTIAL = 1 - Number.EPSILON;

/** The autoregression's partial correlations, and the series' weights on its standardised backward prediction errors. */
function latticeOf({ ar, ma }: LinearModel): { partials: Float64Array; weights: Float64Array } {
  const size = Math.max(ar.length, ma.length);
  const predictor = Array.from({ length: size }, (_, i) => ar[i] ?? 0);
  const partials = new Float64Array(size);
  const weights = new Float64Array(size + 1);
  weights.set([1, ...ma]);
  for (let order = size; order > 0; order--) {
    const partial = Math.max(-HIGHEST_PARTIAL, Math.min(HIGHEST_PARTIAL, predictor[order - 1]));
    partials[order - 1] = partial;
    for (let i = 1; i <= order; i++) {
      weights[order - i] =
        (weights[order - i] + weights[order] * predictor[i - 1]) / Math.sqrt(1 - partial * partial);
    }
    stepDown(predictor, order, partial);
  }
  return { partials, weights };
}

/**
 * From the normalised lattice filter, which only rotates, so that the result is always that of some process.
 * The Yule–Walker equations are singular to within rounding where two roots lie near 1.
 */
function armaAutocovariance(model: LinearModel, maxLag: number): Float64Array {
  const { partials, weights } = latticeOf(model);
  const cosines = partials.map((partial) => Math.sqrt(1 - partial * partial));
  // The covariance of each backward error with the series `lag` rows earlier.
  const state = weights.slice();
  const gamma = new Float64Array(maxLag + 1);
  for (let lag = 0; lag <= maxLag; lag++) {
    gamma[lag] = dot(weights, state);
    let forward = 0;
    for (let j = partials.length - 1; j >= 0; j--) {
      state[j + 1] = cosines[j] * state[j] - partials[j] * forward;
      forward = cosines[j] * forward + partials[j] * state[j];
    }
    state[0] = forward;
  }
  return gamma;
}

/** Up to a constant factor. */
export function modelAutocovariance(model: LinearModel, maxLag: number): Float64Array {
  if (model.d === 0) return armaAutocovariance(model, maxLag);
  const reach = model.ma.length + Math.ceil(16 * timeConstant(model.ar));
  const short = armaAutocovariance(model, reach);
  // Hosking (1981), theorem 1.
  const long = new Float64Array(maxLag + reach + 1).fill(1);
  for (let k = 1; k < long.length; k++) long[k] = (long[k - 1] * (k - 1 + model.d)) / (k - model.d);
  return Float64Array.from({ length: maxLag + 1 }, (_, lag) => {
    let sum = short[0] * long[lag];
    for (let k = 1; k <= reach; k++) sum += short[k] * (long[lag + k] + long[Math.abs(lag - k)]);
    return sum;
  });
}

export function describeModel({ ar, ma, d }: LinearModel): string {
  if (d !== 0) return `a long-memory model (d = ${d.toFixed(2)})`;
  if (ar.length && ma.length) return `an ARMA(${ar.length},${ma.length}) model`;
  return ar.length ? `an AR(${ar.length}) model` : `an MA(${ma.length}) model`;
}
