import { cosineSums } from './cosines';

/** An estimated variance that is as uncertain as a χ² with these degrees of freedom. */
export interface Variance {
  variance: number;
  degreesOfFreedom: number;
}

/** How the variance of the j-th cosine sum may depend on j, up to a factor. Entry 0 is for the plain sum. */
interface Shape {
  prior: number;
  variances: Float64Array;
  /** Entry j is the sum of the logarithms of the variances 1 to j. */
  logTotals: Float64Array;
}

const MOST_TERMS = 200;
/** How many time constants of the slow component the series spans. Fewer than the first look like a random walk. */
const SPANS = [4, 8, 16, 32, 64, 128, 256, 512, 1024];
/** The share of the long-run variance that comes from fast noise, beneath the slow component. */
const FLOORS = [0, 1 / 256, 1 / 64, 1 / 16, 1 / 4, 1 / 2];
const PRIOR = { flat: 0.3, noFloor: 0.5 };

/** Exact, for an Ornstein–Uhlenbeck process with a long-run variance of 1, seen for `span` time constants. */
function slowVariance(span: number, j: number): number {
  const gain = 1 / (1 + ((Math.PI * j) / span) ** 2);
  return gain - ((j ? 2 : 1) * gain ** 2 * (1 - (-1) ** j * Math.exp(-span))) / span;
}

function shapeOf(prior: number, varianceAt: (j: number) => number): Shape {
  const variances = Float64Array.from({ length: MOST_TERMS + 1 }, (_, j) => varianceAt(j));
  const logTotals = new Float64Array(MOST_TERMS + 1);
  for (let j = 1; j <= MOST_TERMS; j++) logTotals[j] = logTotals[j - 1] + Math.log(variances[j]);
  return { prior, variances, logTotals };
}

let shapes: Shape[] | undefined;

function allShapes(): Shape[] {
  const priorOf = (floor: number): number =>
    ((1 - PRIOR.flat) / SPANS.length) * (floor ? (1 - PRIOR.noFloor) / (FLOORS.length - 1) : PRIOR.noFloor);
  shapes ??= [
    shapeOf(PRIOR.flat, () => 1),
    ...SPANS.flatMap((span) =>
      FLOORS.map((floor) => shapeOf(priorOf(floor), (j) => floor + (1 - floor) * slowVariance(span, j))),
    ),
  ];
  return shapes;
}

/**
 * The variance of the sum of values that have been centred, or with `target` 1 that of the first cosine sum of
 * values that have been detrended. The slow cosine sums show the spectrum near 0. Each shape that it may have is
 * weighted by its posterior (after Müller and Watson 2016), so doubt about the memory costs degrees of freedom.
 */
export function longRunVariance(values: Float64Array, target: 0 | 1 = 0): Variance {
  const n = values.length;
  const last = Math.min(MOST_TERMS, n - 1, Math.max(8, Math.round(0.7 * n ** (2 / 3))));
  const terms = last - target;
  const powers = cosineSums(values, last).map((sum) => sum * sum);
  if (!powers.some((power, j) => j > target && power > 0)) return { variance: 0, degreesOfFreedom: terms };

  const fits = allShapes().map(({ prior, variances, logTotals }) => {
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
  const expected = (of: (logVariance: number) => number): number =>
    fits.reduce((sum, { logVariance }, k) => sum + (weights[k] * of(logVariance)) / total, 0);
  const centre = expected((logVariance) => logVariance);
  const spread = expected((logVariance) => (logVariance - centre) ** 2);

  // The log of a χ² with ν degrees of freedom over ν has a mean near −1/ν and a variance near 2/(ν − 1).
  const degreesOfFreedom = 1 + 2 / (spread + 2 / (terms - 1));
  return { variance: Math.exp(centre + 1 / terms - 1 / degreesOfFreedom), degreesOfFreedom };
}

/** Of a sum of independent parts, with Satterthwaite's degrees of freedom. */
export function sumOfVariances(parts: Variance[]): Variance {
  const variance = parts.reduce((sum, part) => sum + part.variance, 0);
  if (variance === 0) return parts[0];
  const doubt = parts.reduce((sum, part) => sum + (part.variance / variance) ** 2 / part.degreesOfFreedom, 0);
  return { variance, degreesOfFreedom: 1 / doubt };
}
