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

/** Noise must level off by this many half waves: then the series forgets 25 times, as the verdict asks too. */
export const FLAT_UP_TO = { short: 8, long: 32 };
/** In half waves: where each kind of shape starts to rise above the noise. */
const CORNERS = {
  /** A slow part of the noise, which levels off again. */
  steady: [8, 16, 32],
  /** Rising like a twice summed walk, as under a smoothing spline. */
  stiff: [2, 3, 4, 6, 9, 13, 18, 25, 40, 64, 100],
  /** Rising like a walk, but in so few half waves that it is no different from a smooth trend. */
  loose: [6, 12, 18],
  walk: [24, 48, 96],
  wandering: [27, 40],
};
/** Orders of fractional integration. */
const LONG_MEMORIES = [0.15, 0.3, 0.45];
const PENALTY = { parameter: 1.5, trend: 4 };

function allShapes({ means: { length: m }, table }: Batches): Shape[] {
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
  const corners = (each: number[]): number[] => each.filter((j) => j < m / 2).map(gain);
  const { parameter, trend } = PENALTY;
  const slowAndFast = CORNERS.steady.flatMap((slow) =>
    corners([2 * slow, 4 * slow, 8 * slow]).map((fast) =>
      shape('steady', 2 * parameter, (g) => (g + fast) / (g + gain(slow))),
    ),
  );
  return [
    shape('steady', 0, () => 1),
    shape('steady', parameter, (g) => 1 / (g + gain(FLAT_UP_TO.short))),
    ...slowAndFast,
    ...LONG_MEMORIES.map((d) => shape('long-memory', parameter, (g) => g ** -d)),
    ...corners(CORNERS.stiff).map((corner) => shape('smooth', trend, (g) => 1 + (corner / g) ** 2)),
    ...corners(CORNERS.loose).map((corner) => shape('smooth', trend, (g) => 1 + corner / g)),
    ...corners(CORNERS.walk).map((corner) => shape('walk', trend, (g) => 1 + corner / g)),
    ...corners(CORNERS.wandering).map((corner) => shape('wandering', trend, (g) => 1 + corner / g)),
    shape('walk', 0, (g) => 1 / g),
  ];
}

let latest: { batches: number; shapes: Shape[] } | undefined;

/** Not to be written to: the searches in one series have as many batches, and share them. */
export function shapesFor(batches: Batches): Shape[] {
  const { length } = batches.means;
  if (latest?.batches !== length) latest = { batches: length, shapes: allShapes(batches) };
  return latest.shapes;
}
