import type { Span } from '../numerics/span';
import { countRows } from './design';
import type { FeatureMap, Solution } from './space';
import type { Problem, Validation } from './validate';

export interface Predictor {
  /** Writes the predictions at the span's rows, and returns how many were clipped. */
  predict(inputs: Float64Array[], span: Span, into: Float64Array): number;
}

/** With `clip`, the truncated estimator of Farahmand and Szepesvári's eq. 2. */
export function predictorOf(
  map: FeatureMap,
  solution: Solution,
  { centre, clip = Infinity }: Pick<Problem, 'centre' | 'clip'>,
): Predictor {
  return {
    predict(inputs, span, into) {
      map.predict(solution, inputs, span, into);
      let clipped = 0;
      for (let row = span.start; row < span.end; row++) {
        const value = centre + into[row];
        into[row] = Math.max(-clip, Math.min(clip, value));
        if (into[row] !== value) clipped++;
      }
      return clipped;
    },
  };
}

/** The predictions at every row. */
export function predictAll(predictor: Predictor, inputs: Float64Array[]): Float64Array {
  const predictions = new Float64Array(inputs[0].length);
  predictor.predict(inputs, { start: 0, end: predictions.length }, predictions);
  return predictions;
}

function meanOver({ design, centre }: Problem, spans: Span[]): number {
  let total = 0;
  for (const { start, end } of spans)
    for (let row = start; row < end; row++) total += design.target[row] - centre;
  return centre + total / countRows(spans);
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
    const predictor = predictorOf(map, path.solve(best.lambda)!, problem);
    const mean = meanOver(problem, train);
    for (const span of test) {
      predictor.predict(problem.design.inputs, span, predictions);
      means.fill(mean, span.start, span.end);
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
    if (predictions[row] !== predictions[row]) continue;
    errors[Math.floor((seen + 0.5) / size)] += (predictions[row] - target[row]) ** 2 / size;
    seen++;
  }
  return errors;
}
