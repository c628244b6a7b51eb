import { meanOf } from '../../series/arithmetic';
import { batchMeans } from '../../series/batches';
import { type Cycle, wavesAlong } from '../seasons/cycle';
import { type Batches, cosineTransform } from './cosines';

/** A fixed part of the level, which is fitted by regression and has to earn its penalty. */
export type Term = (
  | { kind: 'power'; degree: 1 | 2 }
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

/** The line or the parabola about the middle of the batches, as a function of a place that counts batches. */
export function powerCurve(degree: 1 | 2, { places }: Batches): (place: number) => number {
  const middle = (places[0] + places[places.length - 1]) / 2;
  const span = places[places.length - 1] - places[0];
  return (place) => {
    const line = (place - middle) / span;
    return degree === 1 ? line : line * line;
  };
}

export function powerTerm(degree: 1 | 2, batches: Batches): Term {
  const curve = batches.places.map(powerCurve(degree, batches));
  return { kind: 'power', degree, columns: [cosineTransform(curve, batches)], penalty: TERM_PENALTY.power };
}

/** In batches to each side. */
const SURROUNDINGS = 16;
/** Chance alone can make so few changes look this much larger. */
const BY_CHANCE = 1.2;

/** The variance of the noise around a batch over that of the whole series. A step in a wild stretch has to show that much more. */
function roughnessAround(batch: number, { means }: Batches): number {
  const changes = means.map((mean, k) =>
    k === batch || k === batch + 1 ? NaN : Math.abs(mean - means[k - 1]),
  );
  const near = changes.subarray(Math.max(0, batch - SURROUNDINGS), batch + SURROUNDINGS);
  return (meanOf(near) / meanOf(changes) / BY_CHANCE) ** 2 || 1;
}

export function shiftTerm(row: number, batches: Batches): Term {
  const step = batches.places.map((batch) => Math.max(0, Math.min(1, batch + 1 - row / batches.width)));
  const batch = step.findIndex((share) => share > 0);
  const penalty = TERM_PENALTY.shift * Math.max(1, roughnessAround(batch, batches));
  return { kind: 'shift', row, columns: [cosineTransform(step, batches)], penalty };
}

/** One harmonic of a cycle that repeats too seldom to be told from a trend except by fitting both. */
export function waveTerm(cycle: Cycle, order: number, batches: Batches): Term {
  const columns = [1, 0].map((a) => {
    const means = batchMeans(wavesAlong(cycle, [{ order, a, b: 1 - a }]), batches.width);
    return cosineTransform(
      batches.places.map((batch) => means[batch]),
      batches,
    );
  });
  return { kind: 'wave', cycle, order, columns, penalty: TERM_PENALTY.wave };
}
