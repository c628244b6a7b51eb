import type { Curve } from './curve';

/** One account of how the series depends on its past. All accounts explain the same normal scores. */
export interface Candidate {
  /** For the user: "an ARMA(1,1) model of the levels". */
  description: string;
  /** Log-likelihood gained over independence, less the price of the parameters. Independence has 0. */
  evidence: number;
  longMemory?: boolean;
  /** A model of states for a series of few values, whose order need mean nothing. */
  ofSeparateValues?: boolean;
  curve(): Curve;
}

/** Schwarz's price, in units of log-likelihood. */
export function bicPenalty(parameters: number, n: number): number {
  return 0.5 * parameters * Math.log(n);
}

export function strongest<T extends { evidence: number }>(candidates: T[]): T {
  return candidates.reduce((best, next) => (next.evidence > best.evidence ? next : best));
}
