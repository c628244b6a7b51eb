import { turned } from '../seasons/cycle';
import type { Batches } from './cosines';

/** How a level behaves: it stays, has a long memory, follows a smooth trend, wanders slowly, or is a random walk. */
export type LevelKind = 'steady' | 'long-memory' | 'smooth' | 'wandering' | 'walk';

/** A factor by which the slowest cosines have more variance than short memory gives them. */
export interface Shape {
  kind: LevelKind;
  factors: Float64Array;
  logSum: number;
  /** In log-likelihood. */
  penalty: number;
}

export interface Spectrum {
  shape: Shape;
  variances: Float64Array;
  /** Penalised log-likelihood. */
  score: number;
}

/** Noise must level off by this many half waves: then the series forgets 25 times, as the verdict asks too. */
const FLAT_UP_TO = { short: 8, long: 32 };
/** A walk that stands above the noise only in fewer half waves than this is no different from a smooth trend. */
const WALK_FROM = 24;
const HIGHEST_ORDER = 4;
const PENALTY = { parameter: 1.5, trend: 4 };

export function shapesFor({ means: { length: m }, table }: Batches): Shape[] {
  // The squared gain of differencing, which is about (πj/m)².
  const gain = (j: number): number => 2 - 2 * table[2 * j];
  const shape = (kind: LevelKind, penalty: number, factor: (gain: number) => number): Shape => {
    const factors = new Float64Array(m - 1);
    let logSum = 0;
    for (let k = 0; k < factors.length; k++) {
      factors[k] = factor(gain(k + 1));
      logSum += Math.log(factors[k]);
    }
    return { kind, factors, penalty, logSum };
  };
  const corners = (...each: number[]): number[] => each.filter((j) => j < m / 2).map(gain);
  const { parameter, trend } = PENALTY;
  const slowAndFast = [8, 16, 32].flatMap((slow) =>
    corners(2 * slow, 4 * slow, 8 * slow).map((fast) =>
      shape('steady', 2 * parameter, (g) => (g + fast) / (g + gain(slow))),
    ),
  );
  return [
    shape('steady', 0, () => 1),
    shape('steady', parameter, (g) => 1 / (g + gain(FLAT_UP_TO.short))),
    ...slowAndFast,
    ...[0.15, 0.3, 0.45].map((d) => shape('long-memory', parameter, (g) => g ** -d)),
    ...corners(2, 3, 4, 6, 9, 13, 18, 25, 40, 64, 100).map((corner) =>
      shape('smooth', trend, (g) => 1 + (corner / g) ** 2),
    ),
    ...corners(6, 12, 18).map((corner) => shape('smooth', trend, (g) => 1 + corner / g)),
    ...corners(WALK_FROM, 2 * WALK_FROM, 4 * WALK_FROM).map((corner) =>
      shape('walk', trend, (g) => 1 + corner / g),
    ),
    ...corners(27, 40).map((corner) => shape('wandering', trend, (g) => 1 + corner / g)),
    shape('walk', 0, (g) => 1 / g),
  ];
}

interface Whitening {
  filter: number[];
  variance: number;
}

/** Levinson's recursion; entry p holds the coefficients 1, a₁, ..., aₚ of the filter that whitens an AR(p). */
function whiteningFilters(covariances: Float64Array): Whitening[] {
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
function gainsOf(filter: number[], table: Float64Array, count: number): number[] {
  const gains = new Array<number>(count).fill(0);
  for (let lag = 0; lag < filter.length; lag++) {
    let weight = 0;
    for (let k = lag; k < filter.length; k++) weight += (lag ? 2 : 1) * filter[k - lag] * filter[k];
    for (let j = 0, k = 2 * lag; j < count; j++, k = turned(k, 2 * lag, table.length))
      gains[j] += weight * table[k];
  }
  return gains;
}

/** The autocovariances that the coefficients have once the shape is divided out. */
function covariancesBeside(
  coefficients: Float64Array,
  { factors }: Shape,
  table: Float64Array,
): Float64Array {
  const count = coefficients.length;
  const covariances = new Float64Array(1 + Math.min(HIGHEST_ORDER, count >> 4));
  for (let j = 0; j < count; j++) {
    const power = (coefficients[j] * coefficients[j]) / (factors[j] * count);
    const step = 2 * (j + 1);
    for (let lag = 0, k = 0; lag < covariances.length; lag++, k = turned(k, step, table.length))
      covariances[lag] += power * table[k];
  }
  // An exact fit leaves nothing to take the log of.
  covariances[0] += Number.MIN_VALUE;
  return covariances;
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
  if (kind !== 'walk' && (ownFall * gains[flatTo]) / gains[0] > 2) return null;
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
  const variances = new Float64Array(gainsOf(filter, batches.table, coefficients.length));
  for (let k = 0; k < variances.length; k++) variances[k] = (variance * shape.factors[k]) / variances[k];
  return { shape, variances, score };
}
