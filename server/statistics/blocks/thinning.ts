import { type Curve, firstLagWhere } from '../mixing/curve';

/** Rows this far apart count as unrelated. */
export const NEGLIGIBLE_BETA = 0.01;

/** The smallest lag with β ≤ 0.01, or `limit` if the curve gets there no sooner. */
export function thinningInterval(curve: Curve, limit: number): number {
  return firstLagWhere((lag) => curve.at(lag) <= NEGLIGIBLE_BETA, limit);
}
