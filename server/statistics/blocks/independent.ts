import { type Curve, firstLagWhere } from '../mixing/curve';

export interface IndependentBlocks {
  length: number;
  /** Pairs of a head and a tail (μ). */
  count: number;
  residual: number;
  /** No length passed with two pairs or more. With one pair the lemma asks nothing of β, so the length is only a cap. */
  capped: boolean;
}

/** The shortest blocks with (μ − 1)·β(a) ≤ δ: Yu's lemma, laid out as in Farahmand and Szepesvári, §2.2. */
export function independentBlocks(curve: Curve, n: number, delta: number): IndependentBlocks {
  const countAt = (length: number): number => Math.floor(n / (2 * length));
  const length = firstLagWhere((lag) => (countAt(lag) - 1) * curve.at(lag) <= delta, Math.floor(n / 2));
  const count = countAt(length);
  return { length, count, residual: n - 2 * length * count, capped: count < 2 };
}
