import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import tQuantile from '@stdlib/stats-base-dists-t-quantile';
import { least } from 'd3-array';
import { quantileOfSorted } from '../intervals/quantile';
import { meanSquare, minus } from '../series/arithmetic';
import { withoutHoles } from '../series/holes';
import { onScale, type Scale } from './scales';
import type { Subject } from './subject';

export interface Band {
  lower: number[];
  upper: number[];
}

/** What the held-out errors of a series say about its last forecasts. */
interface Errors {
  validatedSteps: number;
  bandAt(level: number): Band;
  /** The interval score of Gneiting and Raftery (2007): the width, and each miss over the tail's share. */
  scoreAt(level: number): number;
}

/** A step's spread is not taken from fewer errors. */
const FEWEST_ERRORS = 4;
/** With fewer degrees of freedom than this, a t interval is too wide to say anything. */
const FEWEST_DEGREES = 3;
/** The spread of a real series drifts, so no number of past errors fixes it better than this. */
const MOST_DEGREES = 40;
/** Large errors come in spells, so this share of the errors, the latest, can widen the intervals. */
const LATEST_SHARE = 0.15;
/** The errors' own tail counts as much as the normal one when this many independent errors lie in it. */
const TAIL_ERRORS_TRUSTED = 2;
/** Beyond the held-out steps the spread grows as a power of the step: ½ for a random walk, 1 for a wrong slope. */
const GROWTH = { least: 0.25, most: 1, measuredFromStep: 8, unmeasured: 0.75 };

/** The nearest sequence that never falls, by pooling adjacent violators. */
function isotonic(sums: number[], counts: number[]): number[] {
  const pools: { sum: number; count: number; length: number }[] = [];
  sums.forEach((total, k) => {
    let pool = { sum: total, count: counts[k], length: 1 };
    while (pools.length && pools.at(-1)!.sum * pool.count >= pool.sum * pools.at(-1)!.count) {
      const before = pools.pop()!;
      pool = {
        sum: before.sum + pool.sum,
        count: before.count + pool.count,
        length: before.length + pool.length,
      };
    }
    pools.push(pool);
  });
  return pools.flatMap(({ sum, count, length }) => new Array<number>(length).fill(sum / count));
}

/** The root mean square error at each step, and how many errors lie behind it. */
function spreadByStep(errors: Float64Array, steps: number): { spreads: number[]; counts: number[] } {
  const sums = new Array<number>(steps).fill(0);
  const counts = new Array<number>(steps).fill(0);
  for (let i = 0; i < errors.length; i++) {
    if (Number.isNaN(errors[i])) continue;
    sums[i % steps] += errors[i] ** 2;
    counts[i % steps]++;
  }
  const enough = Math.min(
    FEWEST_ERRORS,
    counts.reduce((most, count) => Math.max(most, count)),
  );
  const reached = counts.findLastIndex((count) => count >= enough) + 1;
  const spreads = isotonic(sums.slice(0, reached), counts).map(Math.sqrt);
  const last = spreads[reached - 1];
  const measured = Math.log(last / spreads[Math.ceil(reached / 4) - 1]) / Math.log(4) || 0;
  const growth =
    reached < GROWTH.measuredFromStep
      ? GROWTH.unmeasured
      : Math.max(GROWTH.least, Math.min(GROWTH.most, measured));
  for (let step = reached + 1; step <= steps; step++) spreads.push(last * (step / reached) ** growth);
  return { spreads, counts: counts.slice(0, reached) };
}

/**
 * How many independent errors each step's spread is worth. Forecasts from neighbouring origins share the shocks that
 * made the spread grow: for a random walk, errors at step h overlap for h rows.
 */
function degreesByStep(spreads: number[], counts: number[], heldOutRows: number): number[] {
  return spreads.map((spread, k) => {
    const shared = 1 - (spreads[0] / spread) ** 2 || 0;
    const independent = (heldOutRows - k) / (1 + k * shared);
    return Math.max(
      FEWEST_DEGREES,
      1 / (1 / Math.max(0, Math.min(counts[k] ?? 0, independent)) + 1 / MOST_DEGREES),
    );
  });
}

function errorsOnScale(
  scale: Scale,
  forecasts: Float64Array,
  { outcomes, origins, values }: Subject,
): Errors {
  const steps = outcomes.length / origins.length;
  const centres = onScale(scale, forecasts);
  const errors = minus(onScale(scale, outcomes), centres);
  const { spreads, counts } = spreadByStep(errors, steps);
  const degrees = degreesByStep(spreads, counts, values.length - 1 - origins[0]);
  for (let i = 0; i < errors.length; i++) errors[i] /= spreads[i % steps] || 1;
  const standardised = withoutHoles(errors);
  const latest = meanSquare(standardised.subarray(-Math.ceil(LATEST_SHARE * standardised.length)));
  const unrest = Math.sqrt(Math.max(1, (1 + latest) / 2));
  const sorted = standardised.sort();

  /** In spreads: between the errors' own quantiles and the normal ones. */
  const reaches = (tail: number): number[] => {
    const tailErrors = tail * degrees[degrees.length >> 1];
    const trust = tailErrors / (tailErrors + TAIL_ERRORS_TRUSTED);
    const normal = (1 - trust) * normalQuantile(1 - tail, 0, 1);
    return [
      trust * Math.min(0, quantileOfSorted(sorted, tail)) - normal,
      trust * Math.max(0, quantileOfSorted(sorted, 1 - tail)) + normal,
    ];
  };
  return {
    validatedSteps: counts.length,
    bandAt(level) {
      const tail = (1 - level) / 2;
      const normal = normalQuantile(1 - tail, 0, 1);
      const widths = spreads.map((spread, k) => (unrest * spread * tQuantile(1 - tail, degrees[k])) / normal);
      const last = centres.subarray(-steps);
      const [lower, upper] = reaches(tail).map((reach) =>
        widths.map((width, k) => scale.from(last[k] + reach * width)),
      );
      return { lower, upper };
    },
    scoreAt(level) {
      const tail = (1 - level) / 2;
      const [below, above] = reaches(tail);
      let score = 0;
      for (let i = 0; i < outcomes.length; i++) {
        if (Number.isNaN(outcomes[i])) continue;
        const lower = scale.from(centres[i] + below * spreads[i % steps]);
        const upper = scale.from(centres[i] + above * spreads[i % steps]);
        score += upper - lower + Math.max(0, lower - outcomes[i], outcomes[i] - upper) / tail;
      }
      return score;
    },
  };
}

/** The errors of all forecasts but the last origin's, on the scale where their intervals score best. */
export function errorsOn(scales: Scale[], forecasts: Float64Array, subject: Subject, level: number): Errors {
  return least(
    scales.map((scale) => errorsOnScale(scale, forecasts, subject)),
    (errors) => errors.scoreAt(level),
  )!;
}
