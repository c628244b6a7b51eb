import { type Dense, denseOf, times, timesTransposed } from '../../numerics/matrix';
import { risingPowers } from '../../numerics/matrix-powers';
import { type Curve, tabulateCurve } from '../curve';

/** What one side of the gap can say about the state next to it: each row is a law over states. */
export interface Beliefs {
  laws: Dense;
  weights: Float64Array;
}

/** Stands in for a probability that has underflowed, so that no state is a trap or out of reach. */
const LEAST_PROBABILITY = 1e-100;

/** By Grassmann, Taksar and Heyman's elimination, which subtracts nothing and so stays exact for a slow chain. */
export function stationaryLaw({ rows: size, entries }: Dense): Float64Array {
  const chain = entries.slice();
  for (let last = size - 1; last > 0; last--) {
    let leaving = LEAST_PROBABILITY;
    for (let j = 0; j < last; j++) leaving += chain[last * size + j];
    for (let i = 0; i < last; i++) {
      chain[i * size + last] /= leaving;
      for (let j = 0; j < last; j++) chain[i * size + j] += chain[i * size + last] * chain[last * size + j];
    }
  }
  const law = new Float64Array(size);
  law[0] = 1;
  for (let j = 1; j < size; j++) {
    for (let i = 0; i < j; i++) law[j] += law[i] * chain[i * size + j];
    const total = 1 + law[j];
    for (let i = 0; i <= j; i++) law[i] = Math.max(law[i] / total, LEAST_PROBABILITY);
  }
  return law;
}

export interface StateModel {
  transition: Dense;
  /** Left out where the state is observed. */
  beliefs?: { past: Beliefs; future: Beliefs };
  /** Steps between the two states beyond the lag, where a state spans several rows. */
  extraSteps?: number;
}

function ratiosTo(law: Float64Array, { laws, weights }: Beliefs): Dense {
  return denseOf(laws.rows, law.length, (i, j) => (weights[i] * laws.entries[i * law.length + j]) / law[j]);
}

function weightedSize({ rows, columns, entries }: Dense, weights: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < rows; i++)
    for (let j = 0; j < columns; j++) sum += weights[i] * Math.abs(entries[i * columns + j]);
  return sum;
}

/**
 * β of a process driven by a Markov chain. Given past belief b and future belief f, joint over product is
 * Σ b(i)·Pᵃ(i, j)·f(j)/π(j), and β is half its mean distance from 1.
 */
export function stateCurve({ transition, beliefs, extraSteps = 0 }: StateModel, n: number): Curve {
  const law = stationaryLaw(transition);
  const size = law.length;
  // Powers of P − 1π′ equal Pᵃ − 1π′, and fall to 0 without cancellation.
  const step = denseOf(size, size, (i, j) => transition.entries[i * size + j] - law[j]);
  let start = beliefs?.past.laws ?? denseOf(size, size, (i, j) => Number(i === j));
  for (let k = 0; k < extraSteps; k++) start = times(start, step);
  const ahead = risingPowers(start, step, times);
  const ratios = beliefs && ratiosTo(law, beliefs.future);
  const weights = beliefs?.past.weights ?? law;
  return tabulateCurve(
    (lag) => weightedSize(ratios ? timesTransposed(ahead(lag), ratios) : ahead(lag), weights) / 2,
    n,
  );
}
