import { Matrix, solve } from 'ml-matrix';

/** (1 − B)^d·(x(t) − Σ ar·x(t−i)) = e(t) + Σ ma·e(t−i). */
export interface LinearModel {
  ar: number[];
  ma: number[];
  d: number;
}

/** No fitted root lies nearer to 1: a memory of ten times the series already looks like a random walk. */
export const slowestRoot = (n: number): number => 1 - 0.1 / n;

/** Whether the roots of 1 − Σ c·zⁱ all lie beyond 1/radius (the step-down recursion). */
export function rootsWithin(coefficients: number[], radius: number): boolean {
  const current = coefficients.slice();
  for (let i = 0, power = radius; i < current.length; i++, power *= radius) current[i] /= power;
  for (let order = current.length; order > 0; order--) {
    const last = current[order - 1];
    if (!(Math.abs(last) < 1)) return false;
    for (let i = 0, j = order - 2; i <= j; i++, j--) {
      const near = current[i];
      const far = current[j];
      current[i] = (near + last * far) / (1 - last * last);
      current[j] = (far + last * near) / (1 - last * last);
    }
  }
  return true;
}

/** How many lags the inverse of 1 − Σ c·zⁱ takes to fall by a factor e. */
export function timeConstant(coefficients: number[]): number {
  let lags = 0.25;
  while (lags < 1e8 && !rootsWithin(coefficients, Math.exp(-1 / lags))) lags *= 1.1;
  return lags;
}

/** Brockwell and Davis (1991), §3.3, second method. */
function armaAutocovariance({ ar, ma }: LinearModel, maxLag: number): Float64Array {
  const theta = [1, ...ma];
  const psi: number[] = [];
  theta.forEach((weight, j) => psi.push(ar.reduce((sum, c, i) => sum + c * (psi[j - i - 1] ?? 0), weight)));
  const forcing = theta.map((_, k) => theta.slice(k).reduce((sum, weight, j) => sum + weight * psi[j], 0));

  const system = Matrix.eye(ar.length + 1);
  for (let k = 0; k <= ar.length; k++) {
    ar.forEach((c, i) => system.set(k, Math.abs(k - i - 1), system.get(k, Math.abs(k - i - 1)) - c));
  }
  const first = solve(
    system,
    Matrix.columnVector(Array.from({ length: ar.length + 1 }, (_, k) => forcing[k] ?? 0)),
  );

  const gamma = new Float64Array(Math.max(maxLag, ar.length) + 1);
  gamma.set(first.to1DArray());
  for (let k = ar.length + 1; k <= maxLag; k++) {
    let sum = k < forcing.length ? forcing[k] : 0;
    for (let i = 0; i < ar.length; i++) sum += ar[i] * gamma[k - i - 1];
    gamma[k] = sum;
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
