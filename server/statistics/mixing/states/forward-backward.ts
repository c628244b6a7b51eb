import { withMarkovWorkspace } from '../../numerics/likelihoods';
import { type Dense, transposed } from '../../numerics/matrix';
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

/** The hot loops hold this many entries for the states, of which those beyond the model's are not used. */
export const ROW = 6;

/** What the two passes know of the state at each position, up to a factor: `ROW` entries a position. */
export interface Passes {
  forward: Float64Array;
  backward: Float64Array;
}

function spreadInto(padded: Float64Array, entries: Float64Array, states: number): void {
  for (let k = 0; k < entries.length; k++) padded[ROW * Math.floor(k / states) + (k % states)] = entries[k];
}

function gathered(padded: Float64Array, rows: number, states: number): Dense {
  const entries = new Float64Array(rows * states);
  for (let k = 0; k < entries.length; k++) entries[k] = padded[ROW * Math.floor(k / states) + (k % states)];
  return { rows, columns: states, entries };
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
  const sizes = [1, states, states, states, MISSING + 1, MISSING + 1, length, length];
  const bytes = sizes.reduce((sum, size) => sum + 8 * ROW * size, length);
  return withMarkovWorkspace(bytes, ({ exports: loops, allocate }) => {
    const arrays = sizes.map((size) => allocate(Float64Array, ROW * size));
    const [law, transition, reversed, arrivals, ratios, emissions, forward, backward] = arrays;
    const [lawAt, transitionAt, reversedAt, arrivalsAt, ratiosAt, emissionsAt, forwardAt, backwardAt] =
      arrays.map(({ byteOffset }) => byteOffset);
    const codes = allocate(Uint8Array, length);
    codes.set(rows.codes);
    ratios.fill(1);
    const posteriorOf = (model: HiddenModel): HiddenPosterior => {
      law.set(model.law);
      spreadInto(transition, model.transition, states);
      spreadInto(
        reversed,
        transposed({ rows: states, columns: states, entries: model.transition }).entries,
        states,
      );
      spreadInto(ratios, model.ratios, states);
      arrivals.fill(0);
      emissions.fill(0);
      let gain = 0;
      for (const { start, end } of rows.runs) {
        gain += loops.filter(codes.byteOffset, start, end, states, lawAt, transitionAt, ratiosAt, forwardAt);
        loops.smooth(
          codes.byteOffset,
          start,
          end,
          states,
          reversedAt,
          ratiosAt,
          forwardAt,
          backwardAt,
          arrivalsAt,
          emissionsAt,
        );
      }
      return {
        gain,
        moves: transposed(gathered(arrivals, states, states)).entries.map(
          (sum, cell) => sum * model.transition[cell],
        ),
        emissions: gathered(emissions, model.ratios.length / states, states).entries,
      };
    };
    return work(posteriorOf, { forward, backward });
  });
}
