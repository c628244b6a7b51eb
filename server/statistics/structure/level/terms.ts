import { batchMeans, meanOf } from '../arrays';
import { alongCycle, circleOf, type Cycle, profileOf } from '../seasons/cycle';
import { type Batches, cosineTransform } from './cosines';

/** A fixed part of the level, which is fitted by regression and has to earn its penalty. */
export type Term = (
  | { kind: 'power'; degree: number }
  | { kind: 'shift'; row: number }
  | { kind: 'wave'; cycle: Cycle; order: number }
) & {
  /** The cosine transform of each of its regressors. */
  columns: Float64Array[];
  /** In log-likelihood. */
  penalty: number;
};

/** A shift is the best of some hundred places, so it needs z above 4.2, where a line or a parabola needs 2.8. */
const TERM_PENALTY = { power: 4, shift: 9, wave: 5 };

/** Of degree 1 or 2, about the middle of the batches. `place` counts batches. */
export const powerAt = (degree: number, place: number, { places }: Batches): number => {
  const first = places[0];
  const last = places[places.length - 1];
  return ((place - (first + last) / 2) / (last - first)) ** degree;
};

export function powerTerm(degree: number, batches: Batches): Term {
  const curve = batches.places.map((place) => powerAt(degree, place, batches));
  return { kind: 'power', degree, columns: [cosineTransform(curve, batches)], penalty: TERM_PENALTY.power };
}

/** In batches to each side. */
const SURROUNDINGS = 16;

/** The variance of the noise around a batch over that of the whole series. A step in a wild stretch has to show that much more. */
function roughnessAround(batch: number, { means }: Batches): number {
  const changes = means.map((mean, k) =>
    k === batch || k === batch + 1 ? NaN : Math.abs(mean - means[k - 1]),
  );
  const near = changes.subarray(Math.max(0, batch - SURROUNDINGS), batch + SURROUNDINGS);
  // Chance alone makes so few changes look a fifth larger.
  return (meanOf(near) / meanOf(changes) / 1.2) ** 2 || 1;
}

export function shiftTerm(row: number, batches: Batches): Term {
  const step = batches.places.map((batch) => Math.max(0, Math.min(1, batch + 1 - row / batches.width)));
  return {
    kind: 'shift',
    row,
    columns: [cosineTransform(step, batches)],
    penalty:
      TERM_PENALTY.shift *
      Math.max(
        1,
        roughnessAround(
          step.findIndex((share) => share > 0),
          batches,
        ),
      ),
  };
}

export function waveAlong(cycle: Cycle, order: number, a: number, b: number): Float64Array {
  return alongCycle(profileOf([{ order, a, b }], circleOf(cycle.slots)), cycle);
}

/** One harmonic of a cycle that repeats too seldom to be told from a trend except by fitting both. */
export function waveTerm(cycle: Cycle, order: number, batches: Batches): Term {
  const columns = [waveAlong(cycle, order, 1, 0), waveAlong(cycle, order, 0, 1)].map((wave) => {
    const means = batchMeans(wave, batches.width);
    return cosineTransform(
      batches.places.map((batch) => means[batch]),
      batches,
    );
  });
  return { kind: 'wave', cycle, order, columns, penalty: TERM_PENALTY.wave };
}
