import { solvePositive } from '../../numerics/solve-positive';
import type { Batches } from './cosines';
import type { Shape } from './shapes';
import { bestSpectrum, type Spectrum } from './spectra';
import type { Term } from './terms';

/** One explanation of the level: fixed terms, and a spectrum for what they leave. */
export interface Account {
  terms: Term[];
  /** One for each column of each term. */
  sizes: number[];
  residuals: Float64Array;
  spectrum: Spectrum;
  /** Penalised log-likelihood. */
  score: number;
}

export interface LevelProblem {
  batches: Batches;
  coefficients: Float64Array;
}

/** The weights are relative, so that the unit of the values plays no part. */
function weightedProduct(a: Float64Array, b: Float64Array, variances: Float64Array): number {
  let sum = 0;
  for (let k = 0; k < a.length; k++) sum += a[k] * b[k] * (variances[0] / variances[k]);
  return sum;
}

/** Generalised least squares under the given variances. Null if the terms cannot be told apart. */
function regress(
  coefficients: Float64Array,
  terms: Term[],
  variances: Float64Array,
): Pick<Account, 'sizes' | 'residuals'> | null {
  const columns = terms.flatMap((term) => term.columns);
  if (columns.length === 0) return { sizes: [], residuals: coefficients };
  const sizes = solvePositive(
    (i, j) => weightedProduct(columns[i], columns[j], variances),
    columns.map((column) => weightedProduct(column, coefficients, variances)),
  );
  if (!sizes) return null;
  const residuals = coefficients.slice();
  for (const [i, column] of columns.entries())
    for (let k = 0; k < column.length; k++) residuals[k] -= sizes[i] * column[k];
  return { sizes, residuals };
}

/** Alternates between the terms' sizes and the spectrum, starting from the first shape. Null if no shape is admissible. */
export function fitAccount(
  { batches, coefficients }: LevelProblem,
  terms: Term[],
  shapes: Shape[],
): Account | null {
  const spectrumAfter = (
    variances: Float64Array,
    among: Shape[],
  ): Omit<Account, 'terms' | 'score'> | null => {
    const fit = regress(coefficients, terms, variances);
    const spectrum = fit && bestSpectrum(fit.residuals, among, batches);
    return spectrum && { ...fit, spectrum };
  };
  const start = shapes[0].factors;
  // The first round has only to bring the weights near, for which every third shape will do.
  const guess = terms.length
    ? spectrumAfter(
        start,
        shapes.filter((_, k) => k % 3 === 0),
      )
    : null;
  const fit = spectrumAfter(guess?.spectrum.variances ?? start, shapes);
  const penalty = terms.reduce((sum, term) => sum + term.penalty, 0);
  return fit && { terms, ...fit, score: fit.spectrum.score - penalty };
}

export function highest(accounts: (Account | null)[]): Account | null {
  return accounts.reduce((best, each) => (each && (!best || each.score > best.score) ? each : best), null);
}
