import { Matrix } from 'ml-matrix';
import { risingPowers } from '../../numerics/matrix-powers';
import { type Curve, tabulateCurve } from '../curve';

/** What one side of the gap can say about the state next to it: each row is a law over states. */
export interface Beliefs {
  laws: Matrix;
  weights: number[];
}

export function stationaryLaw(transition: Matrix): number[] {
  // Staying put half the time keeps the law and removes any cycle.
  let power = transition.clone().add(Matrix.eye(transition.rows)).mul(0.5);
  for (let squarings = 0; squarings < 26; squarings++) {
    power = power.mmul(power);
    if (power.getRow(0).every((_, j) => power.maxColumn(j) - power.minColumn(j) < 1e-12)) break;
  }
  const law = power.mean('column');
  const total = law.reduce((sum, p) => sum + p);
  return law.map((p) => Math.max(p / total, 1e-300));
}

export interface StateModel {
  transition: Matrix;
  /** Left out where the state is observed. */
  beliefs?: { past: Beliefs; future: Beliefs };
  /** Steps between the two states beyond the lag, where a state spans several rows. */
  extraSteps?: number;
}

/**
 * β of a process driven by a Markov chain. Given past belief b and future belief f, joint over product is
 * Σ b(i)·Pᵃ(i, j)·f(j)/π(j), and β is half its mean distance from 1.
 */
export function stateCurve({ transition, beliefs, extraSteps = 0 }: StateModel, n: number): Curve {
  const law = stationaryLaw(transition);
  // Powers of P − 1π′ equal Pᵃ − 1π′, and fall to 0 without cancellation.
  const step = transition.clone().subRowVector(law);
  const ahead = risingPowers(beliefs ? beliefs.past.laws : step.mpow(extraSteps), step);
  const ratios = beliefs?.future.laws
    .clone()
    .divRowVector(law)
    .mulColumnVector(beliefs.future.weights)
    .transpose();
  const weights = beliefs?.past.weights ?? law;

  return tabulateCurve((lag) => {
    const excess = ratios ? ahead(lag).mmul(ratios) : ahead(lag);
    let sum = 0;
    for (let i = 0; i < excess.rows; i++) {
      for (let j = 0; j < excess.columns; j++) sum += weights[i] * Math.abs(excess.get(i, j));
    }
    return sum / 2;
  }, n);
}
