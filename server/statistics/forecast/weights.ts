import { minIndex, sum } from 'd3-array';
import type { Span } from '../numerics/span';
import type { Subject } from './trial';

/** A model with 19% more error than the best gets half its weight. Sharper weights followed the noise. */
const SHARPNESS = 4;
/** The share of the weight that goes to the models which work best together, and how many are picked. */
const PICKED = { share: 0.35, count: 6 };
/** The oldest held-out error counts this much beside the latest. */
const OLDEST_COUNTS = 0.2;
const MOST_ERRORS = 1200;
/** Less would cost a model's risk for no gain. */
const LEAST_WEIGHT = 0.01;

/** A sample of each forecaster's held-out errors, but for those from the origins in `skipped`. */
function errorsOf(forecasts: Float64Array[], { outcomes, origins }: Subject, skipped: Span): Float64Array[] {
  const steps = outcomes.length / origins.length;
  const stride = Math.max(1, outcomes.length / MOST_ERRORS);
  const places: number[] = [];
  for (let at = 0; at < outcomes.length; at += stride) {
    const place = Math.floor(at);
    const isSkipped = place >= skipped.start * steps && place < skipped.end * steps;
    if (!isSkipped && !Number.isNaN(outcomes[place])) places.push(place);
  }
  return forecasts.map((values) => {
    const errors = new Float64Array(places.length);
    for (let i = 0; i < places.length; i++) {
      const recency = OLDEST_COUNTS + ((1 - OLDEST_COUNTS) * places[i]) / outcomes.length;
      errors[i] = recency * (outcomes[places[i]] - values[places[i]]);
    }
    return errors;
  });
}

function absoluteSum(first: Float64Array, second: Float64Array): number {
  let total = 0;
  for (let i = 0; i < first.length; i++) total += Math.abs(first[i] + second[i]);
  return total;
}

export function normalised(weights: number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/**
 * Each forecaster's share of the average. Most goes by its own held-out error. The rest goes to those picked one by
 * one, each as the best addition to the average so far (Caruana and others, 2004). Null without any held-out error.
 */
export function weightsOf(
  forecasts: Float64Array[],
  subject: Subject,
  skipped: Span = { start: 0, end: 0 },
): number[] | null {
  const errors = errorsOf(forecasts, subject, skipped);
  const picked = new Float64Array(errors[0].length);
  if (picked.length === 0) return null;
  const losses = errors.map((each) => absoluteSum(each, picked));
  const best = Math.min(...losses);
  const weights = normalised(losses.map((loss) => (loss === best ? 1 : (best / loss) ** SHARPNESS))).map(
    (weight) => weight * (1 - PICKED.share),
  );
  for (let round = 0; round < PICKED.count; round++) {
    const pick = minIndex(errors, (each) => absoluteSum(each, picked));
    weights[pick] += PICKED.share / PICKED.count;
    for (let i = 0; i < picked.length; i++) picked[i] += errors[pick][i];
  }
  return weights;
}

/** Writes the weighted mean of the forecasts at these places, and returns the weights that it used. */
export function writeAverage(
  forecasts: Float64Array[],
  given: number[],
  { start, end }: Span,
  into: Float64Array,
): number[] {
  const weights = normalised(normalised(given).map((weight) => (weight < LEAST_WEIGHT ? 0 : weight)));
  weights.forEach((weight, j) => {
    if (weight) for (let i = start; i < end; i++) into[i] += weight * forecasts[j][i];
  });
  return weights;
}
