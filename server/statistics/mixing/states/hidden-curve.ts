import { sum } from 'd3-array';
import { denseOf } from '../../numerics/matrix';
import type { Curve } from '../curve';
import { type HiddenModel, type Passes, ROW } from './forward-backward';
import { type Beliefs, stateCurve } from './state-curve';

/** Beliefs are taken from about this many rows. */
const SAMPLED_ROWS = 16_384;
/** Steps of the grid: with two states, and with more over all its axes together, which keeps the cells to a few hundred. */
const GRID = { twoStates: 40, inAll: 24 };

/** Averages the beliefs that a pass went through within the cells of a grid. `prior` turns likelihoods to beliefs. */
function typicalBeliefs(pass: Float64Array, prior: Float64Array): Beliefs {
  const states = prior.length;
  const grid = states === 2 ? GRID.twoStates : GRID.inAll / (states - 1);
  const stride = ROW * Math.ceil(pass.length / ROW / SAMPLED_ROWS);
  const cells = new Map<number, Float64Array>();
  for (let at = 0; at < pass.length; at += stride) {
    let total = 0;
    let key = 0;
    for (let s = 0; s < states; s++) total += pass[at + s] * prior[s];
    for (let s = 0, below = 0; s < states - 1; s++) {
      below += (pass[at + s] * prior[s]) / total;
      key = key * 64 + Math.floor(below * grid * 0.999);
    }
    if (!cells.has(key)) cells.set(key, new Float64Array(states));
    const sums = cells.get(key)!;
    for (let s = 0; s < states; s++) sums[s] += (pass[at + s] * prior[s]) / total;
  }
  const sums = [...cells.values()];
  const counts = Float64Array.from(sums, (cell) => sum(cell));
  const rows = sum(counts);
  return {
    laws: denseOf(sums.length, states, (i, s) => sums[i][s] / counts[i]),
    weights: counts.map((count) => count / rows),
  };
}

export function hiddenCurve(
  { law, transition }: HiddenModel,
  { forward, backward }: Passes,
  n: number,
): Curve {
  const past = typicalBeliefs(
    forward,
    law.map(() => 1),
  );
  const beliefs = { past, future: typicalBeliefs(backward, law) };
  return stateCurve(
    { transition: { rows: law.length, columns: law.length, entries: transition }, beliefs },
    n,
  );
}
