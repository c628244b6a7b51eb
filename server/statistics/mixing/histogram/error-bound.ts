import { type Curve, firstLagWhere, nextLag } from '../curve';
import { type Cells, cellShares } from './cells';

export interface ErrorBound {
  /** |β̂ᵈ − βᵈ| ≤ epsilon. Null when no block length gives the confidence asked for. */
  epsilon: number | null;
  blockLength: number;
}

/** ε is sought in these steps, up to this. */
const EPSILON = { stepsInOne: 10_000, most: 100 };

/**
 * Theorem 2.4 of McDonald, Shalizi and Schervish (2011), for 2μm = n:
 * P(|β̂ᵈ − βᵈ| > ε) ≤ 2·exp(−μ·ε₁²/2) + 2·exp(−μ·ε₂²/2) + 4(μ − 1)·β(m), with ε₁ = ε/2 − E∫|f̂ᵈ − fᵈ| and
 * ε₂ = ε − E∫|f̂²ᵈ − f²ᵈ|. The curve, and the sampling part of both expectations, are plugged in.
 */
export function histogramErrorBound(
  cells: Cells,
  floor: number,
  curve: Curve,
  n: number,
  window: number,
  risk: number,
): ErrorBound {
  const marginalError = cellShares(cells).reduce(
    (sum, p) => sum + Math.sqrt((2 * p * (1 - p)) / (Math.PI * n)),
    0,
  );
  const jointError = 2 * floor;
  const { stepsInOne, most } = EPSILON;
  let best: ErrorBound = { epsilon: null, blockLength: 0 };
  for (let length = 1; 2 * length * window <= n; length = nextLag(length)) {
    const blocks = Math.floor(n / (2 * length));
    const left = risk - 4 * (blocks - 1) * curve.at(length);
    if (left <= 0) continue;
    const tail = (margin: number): number => 2 * Math.exp((-blocks * Math.max(0, margin) ** 2) / 2);
    const holds = (epsilon: number): boolean =>
      tail(epsilon / 2 - marginalError) + tail(epsilon - jointError) <= left;
    const epsilon = firstLagWhere((k) => holds(k / stepsInOne), most * stepsInOne) / stepsInOne;
    if (epsilon < (best.epsilon ?? Infinity)) best = { epsilon, blockLength: length };
  }
  return best;
}
