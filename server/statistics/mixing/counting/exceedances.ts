import { maxIndex, sum } from 'd3-array';
import type { QuadraticScore } from '../../numerics/signals';
import type { CanonicalPairs } from './canonical';

/** Beyond this a correlation would leave the other pairs no say. */
const HIGHEST_CORRELATION = 0.998;
/** Thresholds are tried at the edges of these bins, which span ±2 of the score's spread. */
export const BINS = 32;

/** The log of joint over product if the variates were Gaussian, in bins. */
export function scoreOf({ correlations }: CanonicalPairs): QuadraticScore {
  const rhos = correlations.map((rho) => Math.min(rho, HIGHEST_CORRELATION));
  const spread = Math.min(1, Math.hypot(...rhos));
  const scale = spread > 0 ? BINS / (4 * spread) : 0;
  return {
    origin: BINS / 2 - 0.5 * scale * sum(rhos, (rho) => Math.log1p(-rho * rho)),
    terms: rhos.map((rho) => {
      const cross = (scale * rho) / (1 - rho * rho);
      return { cross, square: -0.5 * rho * cross };
    }),
  };
}

/** For a set of pairs: how many score at least each bin. Entry 0 counts them all. */
export interface Exceedances {
  real: Float32Array;
  shuffled: Float32Array;
}

export function pooled(sets: Exceedances[]): Exceedances {
  const total = { real: new Float32Array(BINS), shuffled: new Float32Array(BINS) };
  for (const { real, shuffled } of sets) {
    for (let bin = 0; bin < BINS; bin++) {
      total.real[bin] += real[bin];
      total.shuffled[bin] += shuffled[bin];
    }
  }
  return total;
}

export const excessAt = ({ real, shuffled }: Exceedances, bin: number): number =>
  real[0] > 0 && shuffled[0] > 0 ? real[bin] / real[0] - shuffled[bin] / shuffled[0] : 0;

export const bestBin = (set: Exceedances): number => maxIndex(set.real, (_, bin) => excessAt(set, bin));
