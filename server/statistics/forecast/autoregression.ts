import { range } from 'd3-array';
import { asIntegers, withDenseArrays } from '../numerics/dense';
import { zeros } from '../numerics/small-arrays';
import { extentOf } from '../numerics/survey';
import { laggedMoments } from '../regression/lagged-moments';
import type { Solution } from '../regression/space';
import type { Learner } from './learner';
import { lessEarlier } from './smoothers';
import { presentSpans } from './spans';
import { splitMoments } from './tuned-ridge';

/** A day of half-hours fits; beyond that, neighbouring lags say much the same. */
const MOST_NEAR_LAGS = 50;
const NEAR_LAGS_WITHOUT_SEASON = 16;
/** A week of days. */
const CYCLES_BACK = 7;
/** Each lag costs a row of training, so the look-back may take this share of them. */
const LONGEST_SHARE = 0.4;

const around = (lag: number): number[] => [lag - 1, lag, lag + 1];

/** The latest values, and those around the same point of earlier cycles, as far back as the rows allow. */
export function lagsFor(lookBack: 'short' | 'long', periods: number[], rows: number): number[] {
  const [shortest] = periods;
  const near = shortest ? Math.min(shortest + 2, MOST_NEAR_LAGS) : NEAR_LAGS_WITHOUT_SEASON;
  const lags =
    lookBack === 'short'
      ? [1, 2, ...periods.flatMap((period) => [period, period + 1])]
      : [
          ...range(1, near + 1),
          ...(shortest ? range(1, CYCLES_BACK + 1).flatMap((cycles) => around(cycles * shortest)) : []),
          ...periods.flatMap((period) => [...around(period), period + 2]),
        ];
  return [...new Set(lags)]
    .filter((lag) => lag <= Math.max(1, LONGEST_SHARE * (rows - 3)))
    .sort((a, b) => a - b);
}

/** A shock may be carried on, or build up for a while, but it may not go on growing. */
const MOST_GROWTH = 1.5;
const MOST_BUILD_UP = 30;
const FEWEST_STEPS_FOLLOWED = 24;

/** The next `steps` values after each past, which is as long as the furthest lag. */
function extended(
  pasts: Float64Array[],
  steps: number,
  lags: number[],
  { weights, free }: Solution,
): Float64Array {
  const reach = pasts[0].length;
  const futures = zeros(pasts.length * steps);
  withDenseArrays([reach + steps, lags.length, lags.length], (loops, [path, distances, slopes]) => {
    const future = path.subarray(reach);
    asIntegers(distances).set(lags);
    slopes.set(weights);
    pasts.forEach((past, k) => {
      path.set(past);
      loops.extendPath(
        future.byteOffset,
        steps,
        distances.byteOffset,
        slopes.byteOffset,
        lags.length,
        free[0],
      );
      futures.set(future, k * steps);
    });
  });
  return futures;
}

function peakOf(values: Float64Array): number {
  const { min, max } = extentOf(values);
  return Math.max(-min, max);
}

/** Follows a shock until every lag and step has had its effect, and then for as long again. */
function isStable(weights: Float64Array, lags: number[], steps: number): boolean {
  if (weights.reduce((sum, weight) => sum + Math.abs(weight), 0) <= 1) return true;
  const reach = lags.at(-1)!;
  const half = Math.max(steps, reach + 1, FEWEST_STEPS_FOLLOWED);
  const shock = zeros(reach).fill(1, -1);
  const response = extended([shock], 2 * half - 1, lags, { weights, free: [0] });
  const early = Math.max(1, peakOf(response.subarray(0, -half)));
  return early <= MOST_BUILD_UP && peakOf(response.subarray(-half)) <= MOST_GROWTH * early;
}

/**
 * Regresses the change over `span` rows, or with a span of 0 the value, on its own lags. Later steps are forecast
 * from the forecasts of earlier ones.
 */
export function autoregression(span: number, lags: number[], steps: number): Learner {
  const reach = lags.at(-1) ?? 0;
  return ({ values, observed, end }) => {
    // Changes before the first row count as 0, so that a shared model serves a series shorter than its look-back.
    const changes = zeros(reach + values.length);
    changes.set(span ? lessEarlier(values, values, span) : values, reach);
    return {
      reach: reach + span,
      isStable: ({ weights }) => isStable(weights, lags, steps),
      moments() {
        const features = [...lags, 0].map((lag) => ({
          values: changes,
          lag: lag - reach,
          shift: 0,
          scale: 1,
        }));
        const targets = presentSpans(observed, span + reach, end, span);
        return [splitMoments(targets, (spans) => laggedMoments(features, spans))];
      },
      forecast([solution], origins) {
        const pasts = Array.from(origins, (origin) => changes.subarray(origin + 1, origin + 1 + reach));
        const forecasts = extended(pasts, steps, lags, solution);
        if (span === 0) return forecasts;
        for (let k = 0; k < origins.length; k++)
          for (let h = 0, at = k * steps; h < steps; h++, at++)
            forecasts[at] += h < span ? values[origins[k] + 1 + h - span] : forecasts[at - span];
        return forecasts;
      },
    };
  };
}
