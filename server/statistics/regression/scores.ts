import { mean } from 'd3-array';
import { earlierValues } from '../series/positions';
import { batchErrors } from './predictor';
import { actualValues, inDataUnits, type Regression } from './regress';
import { standardErrorOfMean } from './validate';

/** A held-out error in the data's units. */
export interface Score {
  rmse: number;
  standardError: number;
}

function scoreOf(predictions: Float64Array, actual: Float64Array): Score | null {
  const errors = batchErrors(predictions, actual);
  if (errors.length === 0) return null;
  const rmse = Math.sqrt(mean(errors)!);
  return { rmse, standardError: standardErrorOfMean(errors) / (2 * rmse) || 0 };
}

/** Of held-out predictions of the response. */
export function heldOutScore(regression: Regression, predictions = regression.heldOut.predictions): Score {
  return scoreOf(inDataUnits(regression, predictions), actualValues(regression))!;
}

/** Of repeating the value `lag` rows before, at the rows that were held out. Null if none of them has one. */
export function naiveScore(regression: Regression, lag: number): Score | null {
  const earlier = earlierValues(regression.response.actual, lag);
  const { positions } = regression.placement;
  const predictions = regression.heldOut.predictions.map((held, row) =>
    Number.isNaN(held) ? NaN : earlier[positions[row]],
  );
  return scoreOf(predictions, actualValues(regression));
}
