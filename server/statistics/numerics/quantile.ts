import type { Ranking } from './ranks';

/** Interpolated between order statistics, as R's type 7 and NumPy's default are. */
export function quantileOf(values: Float64Array, { order }: Ranking, probability: number): number {
  const place = probability * (order.length - 1);
  const below = values[order[Math.floor(place)]];
  const above = values[order[Math.ceil(place)]];
  return below + (place % 1) * (above - below);
}
