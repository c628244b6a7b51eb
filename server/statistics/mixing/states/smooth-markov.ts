import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { type Candidate, bicPenalty, strongest } from '../candidate';
import type { Coded } from '../coded';
import { transitionCounts } from './chain';
import {
  derivativesAt,
  fitLogLinear,
  type LogLinearFit,
  type LogLinearProblem,
  orthonormalPolynomials,
  type Term,
} from './log-linear';
import { stateCurve } from './state-curve';

const DEGREE = 6;
const MAX_TERMS = 24;
/** With its first term alone this is an AR(1), which should then keep its own name. */
const NONLINEAR_PRICE = 1.5;

/** Rao's score test for each term that is not yet in the fit: the gain to expect from adding it. Null where the fit's information is singular. */
function expectedGains(problem: LogLinearProblem, fit: LogLinearFit, others: Term[]): number[] | null {
  const { gradient, information } = derivativesAt(problem, fit);
  const block = (columns: Term[]): Matrix =>
    new Matrix(fit.terms.map((first) => columns.map((second) => information(first, second))));
  const own = block(fit.terms);
  const factor = new CholeskyDecomposition(
    own.clone().add(own.transpose()).mul(0.5).add(Matrix.eye(own.rows).mul(1e-6)),
  );
  if (!factor.isPositiveDefinite()) return null;
  const cross = block(others);
  const overlaps = factor.solve(cross).mul(cross).sum('column');
  return others.map(
    (term, k) => (0.5 * gradient(term) ** 2) / Math.max(1, information(term, term) - overlaps[k]),
  );
}

/**
 * A first-order Markov process whose log transition density is a polynomial in this score and the next.
 * Terms are added one at a time. It covers thresholds, ARCH and other bends that correlation misses.
 */
export function smoothMarkovCandidate(coded: Coded, rivalEvidence: number): Candidate {
  const { centres, shares, n } = coded;
  const rowBasis = orthonormalPolynomials(centres, shares, DEGREE);
  const columnBasis = rowBasis.slice(1);
  const problem = { counts: transitionCounts(coded, 1), base: shares, rowBasis, columnBasis };
  const all = rowBasis.flatMap((_, row) => columnBasis.map((_, column) => ({ row, column, weight: 0 })));
  // Terms in the next score alone only keep its distribution as it is, so they are free.
  const price = ({ row, column }: Term): number =>
    row ? bicPenalty(1, n) + Math.log(row * (column + 1)) : 0;
  const evidenceOf = ({ gain, terms }: LogLinearFit): number =>
    terms.reduce((sum, term) => sum - price(term), gain);

  let others = all.filter(({ row }) => row > 0);
  let fit = fitLogLinear(problem, all.slice(0, columnBasis.length), 0);
  let best = { fit, evidence: -Infinity };
  while (others.length > 0 && fit.terms.length < MAX_TERMS) {
    const gains = expectedGains(problem, fit, others);
    if (!gains) break;
    const next = strongest(others.map((term, k) => ({ term, evidence: gains[k] - price(term) })));
    const hopeless = best.evidence + MAX_TERMS * Math.max(next.evidence, 1) < rivalEvidence;
    if (best.evidence > -Infinity && (next.evidence < 0 || hopeless)) break;
    others = others.filter((term) => term !== next.term);
    fit = fitLogLinear(problem, [...fit.terms, next.term], 20);
    if (evidenceOf(fit) <= best.evidence) break;
    best = { fit, evidence: evidenceOf(fit) };
  }
  return {
    description: 'a nonlinear first-order Markov model',
    evidence: best.evidence - NONLINEAR_PRICE,
    curve: () => stateCurve({ transition: new Matrix(best.fit.probabilities.map((row) => [...row])) }, n),
  };
}
