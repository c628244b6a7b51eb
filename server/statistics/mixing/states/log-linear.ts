import { solvePositive } from '../../numerics/solve-positive';

/** Counts of outcomes (columns) for each condition (rows), and the functions in which their odds are smooth. */
export interface LogLinearProblem {
  counts: Float64Array[];
  /** The outcomes' probabilities when all weights are 0. */
  base: Float64Array;
  rowBasis: Float64Array[];
  columnBasis: Float64Array[];
}

/** The product of a row function and a column function, by their indices. */
export interface Term {
  row: number;
  column: number;
  weight: number;
}

/** P(j | i) ∝ base(j)·exp(Σ weight·row(i)·column(j)). */
export interface LogLinearFit {
  terms: Term[];
  probabilities: Float64Array[];
  /** Log-likelihood over that of the base. */
  gain: number;
}

function logLinearAt(problem: LogLinearProblem, terms: Term[]): LogLinearFit {
  const { counts, base, rowBasis, columnBasis } = problem;
  const slopes = new Float64Array(columnBasis.length);
  const logOdds = new Float64Array(base.length);
  let gain = 0;
  const probabilities = counts.map((observed, i) => {
    slopes.fill(0);
    for (const { row, column, weight } of terms) slopes[column] += weight * rowBasis[row][i];
    logOdds.fill(0);
    for (let b = 0; b < slopes.length; b++) {
      if (slopes[b] !== 0) for (let j = 0; j < base.length; j++) logOdds[j] += slopes[b] * columnBasis[b][j];
    }
    let top = -Infinity;
    let total = 0;
    for (let j = 0; j < base.length; j++) top = Math.max(top, logOdds[j]);
    const row = new Float64Array(base.length);
    for (let j = 0; j < base.length; j++) {
      row[j] = base[j] * Math.exp(logOdds[j] - top);
      total += row[j];
    }
    const normaliser = top + Math.log(total);
    for (let j = 0; j < base.length; j++) {
      row[j] /= total;
      gain += observed[j] * (logOdds[j] - normaliser);
    }
    return row;
  });
  return { terms, probabilities, gain };
}

export interface Derivatives {
  gradient(term: Term): number;
  information(first: Term, second: Term): number;
}

export function derivativesAt(problem: LogLinearProblem, { probabilities }: LogLinearFit): Derivatives {
  const { counts, rowBasis, columnBasis } = problem;
  const rows = counts.length;
  const size = columnBasis.length;
  const residuals = new Float64Array(size * rows);
  const covariances = new Float64Array(size * size * rows);
  const means = new Float64Array(size);
  counts.forEach((observed, i) => {
    const expected = probabilities[i];
    let total = 0;
    for (let j = 0; j < observed.length; j++) total += observed[j];
    for (let b = 0; b < size; b++) {
      const first = columnBasis[b];
      let mean = 0;
      let sum = 0;
      for (let j = 0; j < first.length; j++) {
        mean += expected[j] * first[j];
        sum += observed[j] * first[j];
      }
      means[b] = mean;
      residuals[b * rows + i] = sum - total * mean;
      for (let c = 0; c <= b; c++) {
        const second = columnBasis[c];
        let product = 0;
        for (let j = 0; j < first.length; j++) product += expected[j] * first[j] * second[j];
        const covariance = total * (product - mean * means[c]);
        covariances[(b * size + c) * rows + i] = covariance;
        covariances[(c * size + b) * rows + i] = covariance;
      }
    }
  });
  return {
    gradient: ({ row, column }) =>
      rowBasis[row].reduce((sum, f, i) => sum + f * residuals[column * rows + i], 0),
    information(first, second) {
      const f = rowBasis[first.row];
      const g = rowBasis[second.row];
      const offset = (first.column * size + second.column) * rows;
      let sum = 0;
      for (let i = 0; i < rows; i++) sum += f[i] * g[i] * covariances[offset + i];
      return sum;
    },
  };
}

/** The search ends when a step gains less log-likelihood than this, or must be cut to this share to gain any. */
const SETTLED = { gain: 0.1, stepLength: 0.001 };

/** Newton's method on the weights, from those given. The likelihood is concave. */
export function fitLogLinear(problem: LogLinearProblem, start: Term[], maxSteps: number): LogLinearFit {
  let fit = logLinearAt(problem, start);
  for (let steps = 0, improvement = 1; steps < maxSteps && improvement > SETTLED.gain; steps++) {
    const { terms, gain } = fit;
    const { gradient, information } = derivativesAt(problem, fit);
    const step = solvePositive((i, j) => information(terms[i], terms[j]), terms.map(gradient));
    if (!step) break;
    improvement = 0;
    for (let length = 1; length > SETTLED.stepLength && !improvement; length /= 3) {
      const moved = terms.map((term, i) => ({ ...term, weight: term.weight + length * step[i] }));
      const next = logLinearAt(problem, moved);
      improvement = next.gain > gain ? next.gain - gain : 0;
      if (improvement) fit = next;
    }
  }
  return fit;
}

/** Polynomials of degree 0 to `degree` that are orthonormal under the weights (Stieltjes' recurrence). */
export function orthonormalPolynomials(
  points: Float64Array,
  weights: Float64Array,
  degree: number,
): Float64Array[] {
  const inner = (f: Float64Array, g: Float64Array): number =>
    weights.reduce((sum, w, i) => sum + w * f[i] * g[i], 0);
  const basis: Float64Array[] = [points.map(() => 1)];
  while (basis.length <= Math.min(degree, points.length - 1)) {
    let next: Float64Array = basis[basis.length - 1].map((f, i) => f * points[i]);
    for (const earlier of basis.slice(-2)) {
      const overlap = inner(next, earlier);
      next = next.map((f, i) => f - overlap * earlier[i]);
    }
    const size = Math.sqrt(inner(next, next));
    basis.push(next.map((f) => f / size));
  }
  return basis;
}
