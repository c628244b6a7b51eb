import { mean, sum } from 'd3-array';
import type { Span } from '../numerics/span';

/** In standard errors. Low, since taking alike groups for different costs little, and the reverse invents memory. */
const DIFFERENCE_NEEDED = 2;
/** Memory in the levels spills into the magnitudes, too faintly to be seen to fade there. */
const SPREAD_DIFFERENCE_AMID_MEMORY = 4;
/** The ends of a group agree this share of how each agrees with its middle. Below the first, that is a fading memory; above the second, never. */
const FADED_SHARE = { surely: 0.65, never: 0.85 };
/** In standard errors, for the ends to agree less than the nearer parts do. */
const FADING_NEEDED = 2.5;
/** Sums that vary this many standard errors more than those of independent rows show a memory by themselves. */
const EVIDENT_MEMORY = 3;

/** The sums of the first, middle and last quarter, scaled to variance 1 for independent rows. */
function quarterSums(scores: Float64Array, { start, end }: Span): number[] {
  const length = Math.max(1, Math.round((end - start) / 4));
  return [start, (start + end - length) >> 1, end - length].map(
    (from) => sum(scores.subarray(from, from + length)) / Math.sqrt(length),
  );
}

/**
 * In standard errors, how far a group's two ends agree, and about as well as each does with its middle. It is 0
 * where that agreement fades as a memory does. The scores have variance 1, and 0 for missing.
 */
function lastingAgreement(scores: Float64Array, groups: Span[]): { errors: number; memory: boolean } {
  const sums = groups.filter(({ start, end }) => end - start >= 3).map((span) => quarterSums(scores, span));
  if (sums.length < 2) return { errors: 0, memory: false };
  // What all groups share at one time is no difference between them.
  const shared = [0, 1, 2].map((part) => mean(sums, (each) => each[part])!);
  const agreements = sums.map((each) => {
    const [first, middle, last] = each.map((value, part) => value - shared[part]);
    return {
      far: first * last,
      near: (middle * (first + last)) / 2,
      own: middle ** 2,
      noise: (first - last) ** 2 / 2,
    };
  });
  const far = sum(agreements, (each) => each.far);
  const near = sum(agreements, (each) => each.near);
  const scatter = mean(agreements, (each) => each.noise)!;
  const evident = scatter > 1 + EVIDENT_MEMORY * Math.sqrt(2 / sums.length);
  const noise = evident ? scatter : 1;

  const fadingError = Math.sqrt(sum(agreements, (each) => (each.near - each.far) ** 2));
  const markovShare = near / sum(agreements, (each) => each.own);
  const faded =
    near - far > FADING_NEEDED * fadingError
      ? far < near * Math.min(FADED_SHARE.never, Math.max(FADED_SHARE.surely, markovShare))
      : far < near * FADED_SHARE.surely && evident;
  // Memory makes the sums noisier, and makes the nearer quarters agree, so that they count for less.
  const error = noise * Math.sqrt((1 + 2 / noise ** 2) * (sums.length - 1));
  return { errors: faded ? 0 : (far + (2 * near) / noise) / error, memory: faded || evident };
}

/** Whether the groups have lasting levels or spreads of their own (fixed effects). */
export function groupsDiffer(level: Float64Array, magnitude: Float64Array, groups: Span[]): boolean {
  if (groups.length < 2) return false;
  const { errors, memory } = lastingAgreement(level, groups);
  const neededInSpread = memory ? SPREAD_DIFFERENCE_AMID_MEMORY : DIFFERENCE_NEEDED;
  return errors > DIFFERENCE_NEEDED || lastingAgreement(magnitude, groups).errors > neededInSpread;
}
