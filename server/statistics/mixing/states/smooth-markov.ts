import { dot } from '../../numerics/dense';
import { type Dense, denseOf, rowOf, stacked, timesTransposed, whitening } from '../../numerics/matrix';
import { type Candidate, bicPenalty, strongest } from '../candidate';
import type { Coded } from '../coded';
import { transitionCounts } from './chain';
import {
  basisOf,
  derivativesAt,
  fitLogLinear,
  type LogLinearFit,
  type LogLinearProblem,
  orthonormalPolynomials,
  type Term,
} from './log-linear';
import { stateCurve } from './state-curve';

/** Of the polynomial in each score: enough for a threshold or a fold. */
const DEGREE = 6;
const MAX_TERMS = 24;
/** With its first term alone this is an AR(1), which should then keep its own name. */
const NONLINEAR_PRICE = 1.5;

/** Keeps the information invertible where terms are copies of each other. */
const RIDGE = 1e-6;

/** Rao's score test for each term that is not yet in the fit: the gain to expect from adding it. */
function expectedGains(problem: LogLinearProblem, fit: LogLinearFit, others: Term[]): number[] {
  const { gradient, information } = derivativesAt(problem, fit);
  const block = (rows: Term[]): Dense =>
    denseOf(rows.length, fit.terms.length, (i, j) => information(rows[i], fit.terms[j]));
  const overlaps = timesTransposed(block(others), whitening(block(fit.terms), RIDGE));
  return others.map((term, k) => {
    const overlap = rowOf(overlaps, k);
    return (0.5 * gradient(term) ** 2) / Math.max(1, information(term, term) - dot(overlap, overlap));
  });
}

/**
 * A first-order Markov process whose log transition density is a polynomial in this score and the next.
 * Terms are added one at a time. It covers thresholds, ARCH and other bends that correlation misses.
 */
export function smoothMarkovCandidate(coded: Coded, rivalEvidence: number): Candidate {
  const { centres, shares, n } = coded;
  const rowBasis = orthonormalPolynomials(centres, shares, DEGREE);
  const columnBasis = rowBasis.slice(1);
  const problem = {
    counts: stacked(transitionCounts(coded, 1)),
    base: shares,
    rowBasis: basisOf(rowBasis),
    columnBasis: basisOf(columnBasis),
  };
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
    curve: () => stateCurve({ transition: best.fit.probabilities }, n),
  };
}
