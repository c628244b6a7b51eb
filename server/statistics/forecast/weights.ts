import { minIndex, sum } from 'd3-array';
import { zeros } from '../numerics/small-arrays';
import type { Span } from '../numerics/span';
import type { Subject } from './subject';

/**
 * A weight is (best error ÷ own error) to this power, which grows as the root of the held-out forecasts that do not
 * overlap. At the least, 19% more error halves the weight; sharper weights on so few followed the noise.
 */
const SHARPNESS = { least: 4, perRoot: 2, most: 30 };
/** The share of the weight that goes to the models which work best together, and how many are picked. */
const PICKED = { share: 0.4, count: 6, halvedAtForecasts: 3 };
/** The oldest held-out error counts this much beside the latest. */
const OLDEST_COUNTS = 0.2;
const MOST_ERRORS = 1200;
/** Less would cost a model's risk for no gain. */
const LEAST_WEIGHT = 0.01;

/** A sample of each forecaster's held-out errors, but for those from the origins in `skipped`. */
export function errorsOf(
  forecasts: Float64Array[],
  { outcomes, origins }: Subject,
  skipped: Span = { start: 0, end: 0 },
): Float64Array[] {
  const steps = outcomes.length / origins.length;
  const stride = Math.max(1, outcomes.length / MOST_ERRORS);
  const places: number[] = [];
  for (let at = 0; at < outcomes.length; at += stride) {
    const place = Math.floor(at);
    const isSkipped = place >= skipped.start * steps && place < skipped.end * steps;
    if (!isSkipped && !Number.isNaN(outcomes[place])) places.push(place);
  }
  const recencies = places.map((place) => OLDEST_COUNTS + ((1 - OLDEST_COUNTS) * place) / outcomes.length);
  return forecasts.map((values) => {
    const errors = zeros(places.length);
    for (let i = 0; i < places.length; i++)
      errors[i] = recencies[i] * (outcomes[places[i]] - values[places[i]]);
    return errors;
  });
}

export function absoluteSum(first: Float64Array, second: Float64Array): number {
  let total = 0;
  for (let i = 0; i < first.length; i++) total += Math.abs(first[i] + second[i]);
  return total;
}

/** From 1 for the forecaster with the least error down towards 0. */
export function meritsOf(
  errors: Float64Array[],
  { separateForecasts }: Subject,
): { merits: number[]; bestLoss: number } {
  const none = zeros(errors[0].length);
  const losses = errors.map((each) => absoluteSum(each, none));
  const bestLoss = Math.min(...losses);
  const { least, perRoot, most } = SHARPNESS;
  const sharpness = Math.min(most, Math.max(least, perRoot * Math.sqrt(separateForecasts)));
  return { merits: losses.map((loss) => (loss === bestLoss ? 1 : (bestLoss / loss) ** sharpness)), bestLoss };
}

export function normalised(weights: number[]): number[] {
  const total = sum(weights);
  return weights.map((weight) => weight / total);
}

/**
 * Each forecaster's share of the average. Most goes by its own held-out error. The rest goes to those picked one by
 * one, each as the best addition to the average so far (Caruana and others, 2004). Null without any held-out error.
 */
export function weightsOf(forecasts: Float64Array[], subject: Subject, skipped: Span): number[] | null {
  const errors = errorsOf(forecasts, subject, skipped);
  const picked = zeros(errors[0].length);
  if (picked.length === 0) return null;
  const separate = subject.separateForecasts;
  const pickedShare = (PICKED.share * separate) / (separate + PICKED.halvedAtForecasts);
  const weights = normalised(meritsOf(errors, subject).merits).map((weight) => weight * (1 - pickedShare));
  for (let round = 0; round < PICKED.count; round++) {
    const pick = minIndex(errors, (each) => absoluteSum(each, picked));
    weights[pick] += pickedShare / PICKED.count;
    for (let i = 0; i < picked.length; i++) picked[i] += errors[pick][i];
  }
  return weights;
}

/** Adds up to 1, with 0 for those that are too light to keep. */
export function withoutLightest(weights: number[]): number[] {
  return normalised(normalised(weights).map((weight) => (weight < LEAST_WEIGHT ? 0 : weight)));
}
