import { cosineSums } from './cosines';
import { MOST_TERMS, stationaryShapes, walkShapes } from './spectral-shapes';

/** An estimated variance that is as uncertain as a χ² with these degrees of freedom. */
export interface Variance {
  variance: number;
  degreesOfFreedom: number;
}

/** Lazarus et al. take 0.4·n^(2/3) terms for a flat spectrum. Fitting its shape allows more. */
const TERMS = { factor: 0.7, fewest: 8 };
/** The posterior's spread comes mostly from unlikely shapes in one tail. Counted in full, it over-covers. */
const DOUBT_COUNTED = 0.5;

/**
 * The variance of the sum of values that have been centred, or that of the first cosine sum of values that have
 * been detrended: a `slope` in stationary noise, or the `drift` of a random walk.
 * The slow cosine sums show the spectrum near 0. Each shape that it may have is
 * weighted by its posterior (after Müller and Watson 2016), so doubt about the memory costs degrees of freedom.
 */
export function longRunVariance(values: Float64Array, of: 'sum' | 'slope' | 'drift' = 'sum'): Variance {
  const target = of === 'sum' ? 0 : 1;
  const n = values.length;
  const last = Math.min(MOST_TERMS, n - 1, Math.max(TERMS.fewest, Math.round(TERMS.factor * n ** (2 / 3))));
  const terms = last - target;
  const powers = cosineSums(values, last).map((sum) => sum * sum);
  if (!powers.some((power, j) => j > target && power > 0)) return { variance: 0, degreesOfFreedom: terms };

  const fits = (of === 'drift' ? walkShapes() : stationaryShapes()).map(({ prior, variances, logTotals }) => {
    let scale = 0;
    for (let j = target + 1; j <= last; j++) scale += powers[j] / variances[j] / terms;
    return {
      logPosterior: Math.log(prior) - (logTotals[last] - logTotals[target] + terms * Math.log(scale)) / 2,
      logVariance: Math.log(scale * variances[target]),
    };
  });
  const best = Math.max(...fits.map(({ logPosterior }) => logPosterior));
  const weights = fits.map(({ logPosterior }) => Math.exp(logPosterior - best));
  const total = weights.reduce((a, b) => a + b);
  const expected = (measure: (logVariance: number) => number): number =>
    fits.reduce((sum, { logVariance }, k) => sum + (weights[k] * measure(logVariance)) / total, 0);
  const centre = expected((logVariance) => logVariance);
  const spread = expected((logVariance) => (logVariance - centre) ** 2);

  // The log of a χ² with ν degrees of freedom over ν has a mean near −1/ν and a variance near 2/(ν − 1).
  const degreesOfFreedom = 1 + 2 / (DOUBT_COUNTED * spread + 2 / (terms - 1));
  return { variance: Math.exp(centre + 1 / terms - 1 / degreesOfFreedom), degreesOfFreedom };
}

/** Of a sum of independent parts, with Satterthwaite's degrees of freedom. */
export function sumOfVariances(parts: Variance[]): Variance {
  const variance = parts.reduce((sum, part) => sum + part.variance, 0);
  if (variance === 0) return parts[0];
  const doubt = parts.reduce((sum, part) => sum + (part.variance / variance) ** 2 / part.degreesOfFreedom, 0);
  return { variance, degreesOfFreedom: 1 / doubt };
}
