import { mean } from 'd3-array';
import { summarise } from '../numerics/summary';
import { batchErrors } from './predictor';
import type { Fit } from './select';

/** The truncated estimator that the theorems are about, and its held-out error, in the units of the response. */
export interface Truncation {
  /** L. Unless it was given, the rows' largest distance from their mean stands in for it. */
  limit: number;
  given: boolean;
  /** Rows whose target is outside a given bound. */
  beyond: number;
  rmse: number;
  meanRmse: number;
}

export function truncationOf({ problem: { design, clip }, heldOut }: Fit): Truncation {
  const { target } = design;
  const rows = summarise(target);
  const centre = clip === undefined ? rows.mean : 0;
  const limit = clip ?? Math.max(rows.max - centre, centre - rows.min);
  const truncated = heldOut.predictions.map((value) =>
    Math.max(centre - limit, Math.min(centre + limit, value)),
  );
  const rmseOf = (predictions: Float64Array): number => Math.sqrt(mean(batchErrors(predictions, target))!);
  return {
    limit,
    given: clip !== undefined,
    beyond: clip === undefined ? 0 : target.filter((value) => Math.abs(value) > clip).length,
    rmse: rmseOf(truncated),
    meanRmse: rmseOf(heldOut.means),
  };
}
