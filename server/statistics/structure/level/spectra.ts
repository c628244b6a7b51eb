import type { Batches } from './cosines';
import { FLAT_UP_TO, type Shape } from './shapes';

export interface Spectrum {
  shape: Shape;
  variances: Float64Array;
  /** Penalised log-likelihood. */
  score: number;
}

/** A spectrum counts as level if it falls by no more than this factor. */
const MOST_FALL = 2;
/** The autoregression may have one lag for each so many batches. */
const BATCHES_A_LAG = 16;

interface Whitening {
  filter: number[];
  variance: number;
}

/** Levinson's recursion; entry p holds the coefficients 1, a₁, ..., aₚ of the filter that whitens an AR(p). */
function whiteningFilters(covariances: number[]): Whitening[] {
  const fits = [{ filter: [1], variance: covariances[0] }];
  for (let order = 1; order < covariances.length; order++) {
    const { filter, variance } = fits[order - 1];
    const partial = -filter.reduce((sum, a, k) => sum + a * covariances[order - k], 0) / variance;
    if (!(Math.abs(partial) < 1)) break;
    fits.push({
      filter: [...filter, 0].map((a, k) => a + partial * (filter[order - k] ?? 0)),
      variance: variance * (1 - partial * partial),
    });
  }
  return fits;
}

/** The squared gain of the filter at the first cosines. */
function gainsOf(filter: number[], table: Float64Array, count: number): Float64Array {
  const gains = new Float64Array(count);
  for (let lag = 0; lag < filter.length; lag++) {
    let weight = 0;
    for (let k = lag; k < filter.length; k++) weight += (lag ? 2 : 1) * filter[k - lag] * filter[k];
    for (let j = 0; j < count; j++) gains[j] += weight * table[(2 * lag * (j + 1)) % table.length];
  }
  return gains;
}

/** The autocovariances to lag 4 that the coefficients have once the shape is divided out. */
function covariancesBeside(coefficients: Float64Array, { factors }: Shape, table: Float64Array): number[] {
  const count = coefficients.length;
  let lag0 = 0;
  let lag1 = 0;
  let lag2 = 0;
  let lag3 = 0;
  let lag4 = 0;
  for (let j = 0; j < count; j++) {
    const power = (coefficients[j] * coefficients[j]) / (factors[j] * count);
    const cos = table[2 * (j + 1)];
    const cosTwice = 2 * cos * cos - 1;
    lag0 += power;
    lag1 += power * cos;
    lag2 += power * cosTwice;
    lag3 += power * cos * (2 * cosTwice - 1);
    lag4 += power * (2 * cosTwice * cosTwice - 1);
  }
  // An exact fit leaves nothing to take the log of.
  return [lag0 + Number.MIN_VALUE, lag1, lag2, lag3, lag4].slice(0, 1 + Math.floor(count / BATCHES_A_LAG));
}

type ShapeFit = Whitening & Omit<Spectrum, 'variances'>;

/** Whittle's likelihood of the shape times an autoregression. Null if that autoregression does not forget in time. */
function fitShape(coefficients: Float64Array, shape: Shape, { table }: Batches): ShapeFit | null {
  const count = coefficients.length;
  const { kind, factors } = shape;
  const costOf = ({ filter, variance }: Whitening): number =>
    (count / 2) * Math.log(variance) + ((filter.length - 1) * Math.log(count)) / 2;
  const { filter, variance } = whiteningFilters(covariancesBeside(coefficients, shape, table)).reduce(
    (best, each) => (costOf(each) < costOf(best) ? each : best),
  );
  const flatTo = Math.min(count, kind === 'long-memory' ? FLAT_UP_TO.long : FLAT_UP_TO.short) - 1;
  const gains = gainsOf(filter, table, flatTo + 1);
  const ownFall = kind === 'steady' ? factors[0] / factors[flatTo] : 1;
  if (kind !== 'walk' && (ownFall * gains[flatTo]) / gains[0] > MOST_FALL) return null;
  // The gains multiply to 1 over all frequencies, so the sum of their logs is what the two left-out ends lack.
  const endGains = [1, -1].map((sign) => Math.abs(filter.reduce((sum, a, k) => sum + a * sign ** k, 0)));
  const logGains = -Math.log(Math.max(endGains[0], 1 / count) * Math.max(endGains[1], 1 / count));
  const score = (logGains - shape.logSum) / 2 - costOf({ filter, variance }) - shape.penalty;
  return { shape, filter, variance, score };
}

export function bestSpectrum(coefficients: Float64Array, shapes: Shape[], batches: Batches): Spectrum | null {
  let best: ShapeFit | null = null;
  for (const shape of shapes) {
    const fit = fitShape(coefficients, shape, batches);
    if (fit && (!best || fit.score > best.score)) best = fit;
  }
  if (!best) return null;
  const { shape, filter, variance, score } = best;
  const variances = gainsOf(filter, batches.table, coefficients.length);
  for (let k = 0; k < variances.length; k++) variances[k] = (variance * shape.factors[k]) / variances[k];
  return { shape, variances, score };
}
