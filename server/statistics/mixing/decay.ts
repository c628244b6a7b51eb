import { type Curve, nextLag } from './curve';

/** β(a) ≈ scale·exp(−rate·a), or scale·a^(−rate). */
export interface Decay {
  kind: 'exponential' | 'polynomial';
  scale: number;
  rate: number;
}

/** Smaller values are rounding, and their logarithms would steer the line. */
const LEAST_BETA = 1e-6;

/** The straight line through log β over the measured lags, against the lag or its logarithm. */
export function fitDecay(curve: Curve, measuredLags: number, kind: Decay['kind']): Decay | null {
  const points: { x: number; y: number; weight: number }[] = [];
  for (let lag = 1; lag <= Math.max(2, measuredLags); lag = nextLag(lag)) {
    const weight = (nextLag(lag) - lag) / (kind === 'polynomial' ? lag : 1);
    const beta = curve.at(lag);
    if (beta > LEAST_BETA)
      points.push({ x: kind === 'polynomial' ? Math.log(lag) : lag, y: Math.log(beta), weight });
  }
  if (points.length < 2) return null;
  const total = points.reduce((sum, { weight }) => sum + weight, 0);
  const mean = (of: (x: number, y: number) => number): number =>
    points.reduce((sum, { x, y, weight }) => sum + weight * of(x, y), 0) / total;
  const centreX = mean((x) => x);
  const centreY = mean((_, y) => y);
  const rate = -mean((x, y) => (x - centreX) * (y - centreY)) / mean((x) => (x - centreX) ** 2);
  return rate > 0 ? { kind, scale: Math.exp(centreY + rate * centreX), rate } : null;
}
