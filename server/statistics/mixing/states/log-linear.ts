import { type Dense, stacked, times, timesTransposed } from '../../numerics/matrix';
import { solvePositive } from '../../numerics/solve-positive';

/** Functions, one a row, and after them the product of each with itself and each earlier one. */
export interface Basis {
  size: number;
  functions: Dense;
  withProducts: Dense;
}

export function basisOf(functions: Float64Array[]): Basis {
  const products = functions.flatMap((f, a) =>
    functions.slice(0, a + 1).map((g) => g.map((value, i) => value * f[i])),
  );
  return {
    size: functions.length,
    functions: stacked(functions),
    withProducts: stacked([...functions, ...products]),
  };
}

/** The place among the products of that of functions a and b. */
const pairIndex = (a: number, b: number): number => (a < b ? pairIndex(b, a) : (a * (a + 1)) / 2 + b);

/** Counts of outcomes (columns) for each condition (rows), and the functions in which their odds are smooth. */
export interface LogLinearProblem {
  counts: Dense;
  /** The outcomes' probabilities when all weights are 0. */
  base: Float64Array;
  rowBasis: Basis;
  columnBasis: Basis;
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
  probabilities: Dense;
  /** Log-likelihood over that of the base. */
  gain: number;
}

function logLinearAt({ counts, base, rowBasis, columnBasis }: LogLinearProblem, terms: Term[]): LogLinearFit {
  const { rows, columns } = counts;
  const { size } = columnBasis;
  const slopes = new Float64Array(rows * size);
  for (const { row, column, weight } of terms)
    for (let i = 0; i < rows; i++)
      slopes[i * size + column] += weight * rowBasis.functions.entries[row * rows + i];
  // The log-odds, until they are turned into probabilities.
  const probabilities = times({ rows, columns: size, entries: slopes }, columnBasis.functions);
  let gain = 0;
  for (let i = 0; i < rows; i++) gain += normalise(probabilities.entries, counts.entries, base, i * columns);
  return { terms, probabilities, gain };
}

/** Turns the row of log-odds that starts at `from` into probabilities, and returns what they gain on its counts. */
function normalise(cells: Float64Array, counts: Float64Array, base: Float64Array, from: number): number {
  let top = -Infinity;
  for (let j = 0; j < base.length; j++) if (cells[from + j] > top) top = cells[from + j];
  let total = 0;
  let observed = 0;
  let gain = 0;
  for (let j = 0; j < base.length; j++) {
    const logOdds = cells[from + j] - top;
    gain += counts[from + j] * logOdds;
    observed += counts[from + j];
    cells[from + j] = base[j] * Math.exp(logOdds);
    total += cells[from + j];
  }
  for (let j = 0; j < base.length; j++) cells[from + j] /= total;
  return gain - observed * Math.log(total);
}

export interface Derivatives {
  gradient(term: Term): number;
  information(first: Term, second: Term): number;
}

/** For each condition: the residual of each column function, and then the covariance of each pair, times the count. */
function momentsAt({ counts, columnBasis }: LogLinearProblem, probabilities: Dense): Dense {
  const { rows, columns } = counts;
  const { size } = columnBasis;
  const expected = timesTransposed(columnBasis.withProducts, probabilities);
  const observed = timesTransposed(columnBasis.functions, counts).entries;
  const { entries } = expected;
  for (let i = 0; i < rows; i++) {
    let total = 0;
    for (let j = 0; j < columns; j++) total += counts.entries[i * columns + j];
    for (let b = 0, at = size * rows + i; b < size; b++)
      for (let c = 0; c <= b; c++, at += rows)
        entries[at] = total * (entries[at] - entries[b * rows + i] * entries[c * rows + i]);
    for (let b = 0; b < size; b++)
      entries[b * rows + i] = observed[b * rows + i] - total * entries[b * rows + i];
  }
  return expected;
}

export function derivativesAt(problem: LogLinearProblem, { probabilities }: LogLinearFit): Derivatives {
  const { rowBasis, columnBasis } = problem;
  const { columns, entries } = timesTransposed(rowBasis.withProducts, momentsAt(problem, probabilities));
  return {
    gradient: ({ row, column }) => entries[row * columns + column],
    information: (first, second) =>
      entries[
        (rowBasis.size + pairIndex(first.row, second.row)) * columns +
          columnBasis.size +
          pairIndex(first.column, second.column)
      ],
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
  const inner = (f: Float64Array, g: Float64Array): number => {
    let sum = 0;
    for (let i = 0; i < f.length; i++) sum += weights[i] * f[i] * g[i];
    return sum;
  };
  const basis: Float64Array[] = [points.map(() => 1)];
  while (basis.length <= Math.min(degree, points.length - 1)) {
    const next = basis[basis.length - 1].map((f, i) => f * points[i]);
    for (const earlier of basis.slice(-2)) {
      const overlap = inner(next, earlier);
      for (let i = 0; i < next.length; i++) next[i] -= overlap * earlier[i];
    }
    const size = Math.sqrt(inner(next, next));
    basis.push(next.map((f) => f / size));
  }
  return basis;
}
