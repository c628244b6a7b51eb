import { type Coded, MISSING } from '../coded';

export interface HiddenModel {
  law: Float64Array;
  /** Row by row. */
  transition: Float64Array;
  /** P(state | code) / P(state), which is also P(code | state) / P(code); `states` entries a code. */
  ratios: Float64Array;
}

export interface HiddenPosterior {
  /** Log-likelihood over that of independent codes. */
  gain: number;
  moves: Float64Array;
  /** Expected count of each state under each code. */
  emissions: Float64Array;
}

/** Room for what the two passes know of the state at each position, `states` entries a position. */
export interface Passes {
  forward: Float64Array;
  backward: Float64Array;
}

/** The expectation step of Baum and Welch. A missing code says nothing, and the chain moves on through it. */
export function forwardBackward(model: HiddenModel, { codes, runs }: Coded, passes: Passes): HiddenPosterior {
  const { law, transition } = model;
  const { forward, backward } = passes;
  const states = law.length;
  const ratios = new Float64Array((MISSING + 1) * states).fill(1);
  ratios.set(model.ratios);
  const moves = new Float64Array(states * states);
  const emissions = new Float64Array(ratios.length);
  let gain = 0;

  for (const { start, end } of runs) {
    let product = 1;
    for (let t = start; t < end; t++) {
      const here = t * states;
      const code = codes[t] * states;
      let total = 0;
      for (let j = 0; j < states; j++) {
        let p = t === start ? law[j] : 0;
        if (t > start)
          for (let i = 0; i < states; i++) p += forward[here - states + i] * transition[i * states + j];
        forward[here + j] = p * ratios[code + j];
        total += forward[here + j];
      }
      const scale = 1 / total;
      for (let j = 0; j < states; j++) forward[here + j] *= scale;
      product *= total;
      if (product > 1e100 || product < 1e-100) {
        gain += Math.log(product);
        product = 1;
      }
    }
    gain += Math.log(product);

    // `backward` holds the likelihood of the codes from t on, given the state at t, up to a factor.
    for (let t = end - 1; t >= start; t--) {
      const here = t * states;
      const next = here + states;
      const code = codes[t] * states;
      let total = 0;
      for (let i = 0; i < states; i++) {
        let p = t === end - 1 ? 1 : 0;
        if (t < end - 1)
          for (let j = 0; j < states; j++) p += transition[i * states + j] * backward[next + j];
        backward[here + i] = p;
        total += forward[here + i] * p;
      }
      const scale = 1 / total;
      for (let i = 0; i < states; i++) {
        const weight = forward[here + i] * scale;
        if (t < end - 1)
          for (let j = 0; j < states; j++) moves[i * states + j] += weight * backward[next + j];
        emissions[code + i] += weight * backward[here + i];
        backward[here + i] *= scale * ratios[code + i];
      }
    }
  }
  return { gain, moves: moves.map((sum, cell) => sum * transition[cell]), emissions };
}
