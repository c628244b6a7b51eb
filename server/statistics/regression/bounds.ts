import { independentBlocks } from '../blocks/independent';
import type { Curve } from '../mixing/curve';

// The bounds are those of Farahmand and Szepesvári, in units where the clipping limit L is 1.

const RISK = 0.05;
/** The squared error and its variance are bounded through these (Theorem 4, conditions C1 and C2). */
const K1 = 4;
const K2 = 16;
const C1 = 120;
const C2 = 1 / 663_552;

/** Yu's lemma, and Hoeffding's inequality on the heads and on the tails, each of which gets half the risk. */
export function heldOutMargin(curve: Curve, n: number): { margin: number; length: number; count: number } {
  const { length, count } = independentBlocks(curve, n, RISK / 4);
  return { margin: K1 * Math.sqrt(Math.log(4 / RISK) / (2 * Math.max(1, count))), length, count };
}

export interface DeviationBound {
  /** The theorem's bound on the probability; it says nothing unless it is below 1. */
  probability: number;
  length: number;
  c3: { holds: boolean; left: number; right: number };
  c4: { holds: boolean; left: number; right: number };
}

const EPSILON = 0.5;

/** Theorem 4 for ε = ½ and the offset η. */
export function deviationBound(curve: Curve, n: number, eta: number): DeviationBound {
  const { length, count, residual } = independentBlocks(curve, n, RISK / 4);
  const exponent =
    (C2 * count * length * eta * EPSILON ** 2 * (1 - (2 / 3) * EPSILON)) /
    Math.max((length * K1) ** 2, length * K2);
  const c3 = {
    left: Math.sqrt(n * (1 - EPSILON) * eta) * EPSILON,
    right: 576 * Math.max(2 * K1 * length, Math.sqrt(2 * length * K2)),
  };
  const c4 = { left: residual / n, right: Math.min(0.5, (EPSILON * eta) / (6 * K1)) };
  return {
    probability: C1 * Math.exp(-exponent) + 2 * count * curve.at(length),
    length,
    c3: { ...c3, holds: c3.left >= c3.right },
    c4: { ...c4, holds: c4.left <= c4.right },
  };
}

/** About the first n at which Theorem 4 says something, or null if that is beyond 10¹⁵. */
export function rowsForDeviationBound(curve: Curve, from: number, eta: number): number | null {
  for (let n = from; n < 1e15; n = Math.ceil(1.2 * n)) {
    const { probability, c3, c4 } = deviationBound(curve, n, eta);
    if (probability < 1 && c3.holds && c4.holds) return n;
  }
  return null;
}

/** Theorem 5's λ = (n·J²)^(−1/(1 + α)). */
export function theoremLambda(n: number, penalty: number, capacity: number): number {
  return (n * penalty) ** (-1 / (1 + capacity));
}

/** Block lengths ⌊(n·t)^γ·2^(l·p)⌋ by peeling layer l (eq. 10), with γ from eq. 23 and its unknown constants set to 1. */
export function peelingBlocks(
  n: number,
  t: number,
  capacity: number,
  decayRate: number,
  penalty: number,
): { gamma: number; p: number; lengths: number[] } {
  const a = Math.log(Math.log(n) / decayRate);
  const b = Math.log(n * penalty);
  const balanced = ((1 + capacity) * a) / ((2 + capacity) * a + capacity * b);
  const gamma = capacity > 0 && a > 0 && b > 0 ? Math.min(1 / 3, balanced) : 1 / 3;
  const p = 1 / (2 + capacity);
  const lengths = [0, 1, 2, 3, 4, 5].map((layer) =>
    Math.floor(Math.max(1, n * t) ** gamma * 2 ** (layer * p)),
  );
  return { gamma, p, lengths };
}
