import { range } from 'd3-array';
import { CHUNK } from '../regression/spaces/dense-moments';
import type { Learner } from './learner';
import { gather, positionsWhere } from './least-squares';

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

/** Fills the path from `start` on, each value from those before it. */
function extend(
  path: Float64Array,
  start: number,
  lags: number[],
  weights: Float64Array,
  intercept: number,
): void {
  for (let t = start; t < path.length; t++) {
    let value = intercept;
    // The furthest lags first, as the processor can sum those before the last value is ready.
    for (let j = weights.length - 1; j >= 0; j--) value += weights[j] * path[t - lags[j]];
    path[t] = value;
  }
}

/** Follows a shock until every lag and step has had its effect, and then for as long again. */
function isStable(weights: Float64Array, lags: number[], steps: number): boolean {
  if (weights.reduce((sum, weight) => sum + Math.abs(weight), 0) <= 1) return true;
  const reach = lags.at(-1)!;
  const half = Math.max(steps, reach + 1, FEWEST_STEPS_FOLLOWED);
  const response = new Float64Array(reach + 2 * half);
  response[reach] = 1;
  extend(response, reach + 1, lags, weights, 0);
  const peakOf = (part: Float64Array): number =>
    part.reduce((peak, value) => Math.max(peak, Math.abs(value)), 0);
  const early = peakOf(response.subarray(reach, -half));
  return early <= MOST_BUILD_UP && peakOf(response.subarray(-half)) <= MOST_GROWTH * early;
}

/**
 * Regresses the change over `span` rows, or with a span of 0 the value, on its own lags. Later steps are forecast
 * from the forecasts of earlier ones.
 */
export function autoregression(span: number, lags: number[], steps: number): Learner {
  const reach = lags.at(-1)!;
  const size = lags.length;
  return ({ values, observed, end }) => {
    // Changes before the first row count as 0, so that a shared model serves a series shorter than its look-back.
    const changes = new Float64Array(reach + values.length);
    for (let t = span; t < values.length; t++) changes[reach + t] = values[t] - (span ? values[t - span] : 0);
    return {
      reach: reach + span,
      isStable: ({ weights }) => isStable(weights, lags, steps),
      training() {
        const targets = positionsWhere(
          span + reach,
          end,
          (t) => !Number.isNaN(observed[t] + observed[t - span]),
        );
        const write = (first: number, count: number, into: Float64Array): void => {
          const rows = targets.subarray(first, first + count);
          [...lags, 0].forEach((lag, j) => gather(changes, rows, reach - lag, into, j * CHUNK));
        };
        return [{ count: targets.length, size, write }];
      },
      forecast([{ weights, free }], origins) {
        const forecasts = new Float64Array(origins.length * steps);
        const path = new Float64Array(reach + steps);
        origins.forEach((origin, k) => {
          path.set(changes.subarray(origin + 1, origin + 1 + reach));
          extend(path, reach, lags, weights, free[0]);
          for (let h = 0, at = k * steps; h < steps; h++, at++) {
            const earlier = h < span ? values[origin + 1 + h - span] : forecasts[at - span];
            forecasts[at] = path[reach + h] + (span ? earlier : 0);
          }
        });
        return forecasts;
      },
    };
  };
}
