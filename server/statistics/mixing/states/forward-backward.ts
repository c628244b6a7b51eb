import { withMarkovWorkspace } from '../../numerics/likelihoods';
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

/** What the two passes know of the state at each position, `states` entries a position. */
export interface Passes {
  forward: Float64Array;
  backward: Float64Array;
}

/**
 * Lends `work` the expectation step of Baum and Welch, and the passes of its latest call. A missing code says
 * nothing, and the chain moves on through it.
 */
export function withForwardBackward<T>(
  rows: Coded,
  states: number,
  work: (posteriorOf: (model: HiddenModel) => HiddenPosterior, passes: Passes) => T,
): T {
  const { length } = rows.codes;
  const sizes = [1, states, states, MISSING + 1, MISSING + 1, length, length];
  const bytes = sizes.reduce((sum, size) => sum + 8 * states * size + 64, length + 64);
  return withMarkovWorkspace(bytes, ({ exports: loops, allocate }) => {
    const arrays = sizes.map((size) => allocate(Float64Array, states * size));
    const [law, transition, moves, ratios, emissions, forward, backward] = arrays;
    const [lawAt, transitionAt, movesAt, ratiosAt, emissionsAt, forwardAt, backwardAt] = arrays.map(
      ({ byteOffset }) => byteOffset,
    );
    const codes = allocate(Uint8Array, length);
    codes.set(rows.codes);
    ratios.fill(1);
    const posteriorOf = (model: HiddenModel): HiddenPosterior => {
      law.set(model.law);
      transition.set(model.transition);
      ratios.set(model.ratios);
      moves.fill(0);
      emissions.fill(0);
      let gain = 0;
      for (const { start, end } of rows.runs) {
        gain += loops.filter(codes.byteOffset, start, end, states, lawAt, transitionAt, ratiosAt, forwardAt);
        loops.smooth(
          codes.byteOffset,
          start,
          end,
          states,
          transitionAt,
          ratiosAt,
          forwardAt,
          backwardAt,
          movesAt,
          emissionsAt,
        );
      }
      return {
        gain,
        moves: moves.map((sum, cell) => sum * transition[cell]),
        emissions: emissions.slice(0, model.ratios.length),
      };
    };
    return work(posteriorOf, { forward, backward });
  });
}
