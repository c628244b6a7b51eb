import { completePositions, type Term, valuesAt } from './design';
import { type RegressionData, termsOf } from './inputs';
import type { Regression } from './regress';
import { responseOf } from './response';

export interface Predictions {
  positions: Int32Array;
  /** In the data's units. */
  values: Float64Array;
  /** The inputs that they were made from. */
  inputs: Float64Array[];
  clipped: number;
}

/** Predicts at the positions that `choose` gives: unless it is given, wherever the data has every input. */
export function predict(
  { specification, predictor }: Regression,
  data: RegressionData,
  choose: (terms: Term[]) => Int32Array = (terms) => completePositions(terms, data.target.runs),
): Predictions {
  const { preparation, horizon } = specification;
  const response = responseOf(data.target, { ...preparation, burnIn: [] }, horizon);
  const terms = termsOf(data, response, specification.inputs);
  const positions = choose([...terms, ...response.anchors]);
  const inputs = valuesAt(terms, positions);
  const raw = new Float64Array(positions.length);
  const clipped = predictor.predict(inputs, { start: 0, end: raw.length }, raw);
  return { positions, inputs, clipped, values: raw.map((value, k) => response.restore(value, positions[k])) };
}

/** The forecast from the last row of the last run that has every input. Its position may lie beyond the grid. */
export function lastForecast(regression: Regression, data: RegressionData): Predictions {
  const { start, end } = data.target.runs.at(-1)!;
  return predict(regression, data, (terms) => {
    for (let t = end - 1 + regression.specification.horizon; t >= start; t--) {
      if (terms.every(({ values, lag }) => t - lag >= start && !Number.isNaN(values[t - lag])))
        return Int32Array.of(t);
    }
    return new Int32Array(0);
  });
}
