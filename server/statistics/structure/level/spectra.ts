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
  const gain = (j: number): number =>
    2 - 2 * (Number.isInteger(j) ? table[2 * j] : Math.cos((Math.PI * j) / m));
  const shape = (kind: LevelKind, penalty: number, factor: (gain: number) => number): Shape => {
    const factors = new Float64Array(m - 1).map((_, k) => factor(gain(k + 1)));
    return { kind, factors, penalty, logSum: factors.reduce((sum, each) => sum + Math.log(each), 0) };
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

/** Levinson's recursion; entry p holds the coefficients 1, a₁, ..., aₚ of the filter that whitens an AR(p). */
function whiteningFilters(covariances: Float64Array): { filter: number[]; variance: number }[] {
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

/** The squared gain of the filter at each cosine. */
function gainsOf(filter: number[], table: Float64Array, count: number): Float64Array {
  const gains = new Float64Array(count);
  for (let lag = 0; lag < filter.length; lag++) {
    const weight = (lag ? 2 : 1) * filter.reduce((sum, a, k) => sum + a * (filter[k + lag] ?? 0), 0);
    for (let j = 0, k = 2 * lag; j < count; j++, k = turned(k, 2 * lag, table.length))
      gains[j] += weight * table[k];
  }
  return gains;
}

/** Whittle's likelihood of the shape times an autoregression. Null if that autoregression does not forget in time. */
function fitShape(coefficients: Float64Array, shape: Shape, { table }: Batches): Spectrum | null {
  const count = coefficients.length;
  const { kind, factors } = shape;
  const covariances = new Float64Array(1 + Math.min(HIGHEST_ORDER, count >> 4));
  const powers = new Float64Array(count);
  for (let k = 0; k < count; k++) powers[k] = (coefficients[k] * coefficients[k]) / (factors[k] * count);
  for (let lag = 0; lag < covariances.length; lag++) {
    let sum = 0;
    for (let j = 0, k = 2 * lag; j < count; j++, k = turned(k, 2 * lag, table.length))
      sum += powers[j] * table[k];
    covariances[lag] = sum;
  }
  // An exact fit leaves nothing to take the log of.
  covariances[0] += Number.MIN_VALUE;
  const orderCost = (filter: number[]): number => ((filter.length - 1) * Math.log(count)) / 2;
  const costOf = ({ filter, variance }: { filter: number[]; variance: number }): number =>
    (count / 2) * Math.log(variance) + orderCost(filter);
  const { filter, variance } = whiteningFilters(covariances).reduce((best, each) =>
    costOf(each) < costOf(best) ? each : best,
  );
  const gains = gainsOf(filter, table, count);
  const flatTo = Math.min(count, kind === 'long-memory' ? FLAT_UP_TO.long : FLAT_UP_TO.short) - 1;
  const ownFall = kind === 'steady' ? factors[0] / factors[flatTo] : 1;
  if (kind !== 'walk' && (ownFall * gains[flatTo]) / gains[0] > 2) return null;
  // The gains multiply to 1 over all frequencies, so the sum of their logs is what the two left-out ends lack.
  const endGains = [1, -1].map((sign) => Math.abs(filter.reduce((sum, a, k) => sum + a * sign ** k, 0)));
  const logGains = -Math.log(Math.max(endGains[0], 1 / count) * Math.max(endGains[1], 1 / count));
  for (let k = 0; k < count; k++) gains[k] = (variance * factors[k]) / gains[k];
  return {
    shape,
    variances: gains,
    score: (logGains - shape.logSum) / 2 - costOf({ filter, variance }) - shape.penalty,
  };
}

export function bestSpectrum(coefficients: Float64Array, shapes: Shape[], batches: Batches): Spectrum | null {
  let best: Spectrum | null = null;
  for (const shape of shapes) {
    const spectrum = fitShape(coefficients, shape, batches);
    if (spectrum && (!best || spectrum.score > best.score)) best = spectrum;
  }
  return best;
}
