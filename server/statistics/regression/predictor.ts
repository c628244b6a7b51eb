import type { Span } from '../numerics/span';
import { countRows } from './design';
import type { FeatureMap, Solution } from './space';
import type { Problem, Validation } from './validate';

export interface Predictor {
  /** The training rows' mean, and L: their largest distance from it. */
  mean: number;
  limit: number;
  /** Writes the predictions at the span's rows, clipped to mean ± L, and returns how many were clipped. */
  predict(inputs: Float64Array[], span: Span, into: Float64Array): number;
}

export function clippedPredictor(
  map: FeatureMap,
  solution: Solution,
  { design, centre }: Problem,
  trained: Span[],
): Predictor {
  let total = 0;
  let min = Infinity;
  let max = -Infinity;
  for (const { start, end } of trained) {
    for (let row = start; row < end; row++) {
      const y = design.target[row];
      total += y - centre;
      if (y < min) min = y;
      if (y > max) max = y;
    }
  }
  const mean = centre + total / countRows(trained);
  const limit = Math.max(max - mean, mean - min);
  return {
    mean,
    limit,
    predict(inputs, span, into) {
      map.predict(solution, inputs, span, into);
      let clipped = 0;
      for (let row = span.start; row < span.end; row++) {
        const value = centre + into[row];
        into[row] = Math.max(mean - limit, Math.min(mean + limit, value));
        if (into[row] !== value) clipped++;
      }
      return clipped;
    },
  };
}

export interface HeldOut {
  /** NaN at rows that no fold tests. */
  predictions: Float64Array;
  /** Each row's prediction by its fold's training mean. */
  means: Float64Array;
}

export function heldOutPredictions({ folds, best }: Validation, problem: Problem): HeldOut {
  const [predictions, means] = [0, 1].map(() => new Float64Array(problem.plan.rows).fill(NaN));
  for (const { map, path, train, test } of folds) {
    const predictor = clippedPredictor(map, path.solve(best.lambda)!, problem, train);
    for (const span of test) {
      predictor.predict(problem.design.inputs, span, predictions);
      means.fill(predictor.mean, span.start, span.end);
    }
  }
  return { predictions, means };
}

const BATCHES = 20;

/** Mean squared errors over consecutive batches of the predicted rows. Long batches are nearly independent. */
export function batchErrors(predictions: Float64Array, target: Float64Array): number[] {
  let count = 0;
  for (let row = 0; row < target.length; row++) if (predictions[row] === predictions[row]) count++;
  const errors = new Array<number>(Math.min(BATCHES, count)).fill(0);
  const size = count / errors.length;
  for (let row = 0, seen = 0; row < target.length; row++) {
    if (predictions[row] === predictions[row])
      errors[Math.floor((seen++ + 0.5) / size)] += (predictions[row] - target[row]) ** 2 / size;
  }
  return errors;
}
