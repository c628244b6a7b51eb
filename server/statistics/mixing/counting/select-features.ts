import { range, sum } from 'd3-array';
import { dot } from '../../numerics/dense';
import { type Dense, rowOf, stacked, timesTransposed, transposed, whitening } from '../../numerics/matrix';
import { shifted, type Signal, type Signals } from '../../numerics/signals';
import { type Feature, featuresOf, type Side, signalOf } from './features';

/** The χ² on six targets that a feature needs. Noise gives it to about one feature in a thousand. */
const ENTRY_CHI_SQUARE = 22;
/** Added to that: there are many far lags, and each brings all nearer ones with it. */
export const lagPrice = (lag: number): number => 4 * Math.log1p(lag);
const MOST_STEPS = 14;
const MOST_FEATURES = 72;
const ROWS_A_FEATURE = 6;
/** Stands in for the variance of a feature or target that the others explain in full. */
export const RIDGE = 1e-3;

export interface Selection {
  features: Feature[];
  /** Whether the first of them passed the test. It is taken either way. */
  significant: boolean;
}

/** The rows that have a next row, as weights, and how many they are. */
export interface Neighbours {
  weight: Signal;
  count: number;
}

/** What is left of a feature once those chosen are regressed out. */
interface Residual {
  feature: Feature;
  variance: number;
  /** Its covariances with the targets' residuals, which are kept white. */
  covariances: Float64Array;
  /** Its row of the pivoted Cholesky factor. */
  loadings: Float64Array;
}

/** Regresses the chosen feature out of all, given its covariance with each. */
function sweep(residuals: Residual[], chosen: Residual, covariances: Float64Array, step: number): void {
  const spread = Math.sqrt(chosen.variance);
  const explained = chosen.covariances.map((covariance) => covariance / spread);
  const earlier = chosen.loadings.slice();
  const share = Math.min(1 - RIDGE, dot(explained, explained));
  // The targets' covariance is now I − e·eᵀ, which I + stretch·e·eᵀ whitens.
  const stretch = share > 0 ? (1 / Math.sqrt(1 - share) - 1) / share : 0;
  residuals.forEach((residual, i) => {
    const loading = (covariances[i] - dot(residual.loadings, earlier)) / spread;
    const along = dot(residual.covariances, explained) - loading * share;
    residual.loadings[step] = loading;
    residual.variance = Math.max(RIDGE, residual.variance - loading * loading);
    for (let k = 0; k < explained.length; k++)
      residual.covariances[k] += (stretch * along - loading) * explained[k];
  });
}

/**
 * Forward selection of the features of one side that predict the nearest rows of the other. Those rows are
 * nearly unpredictable under the null, so a slow feature gets no more chance correlation than a fast one.
 */
export function selectFeatures(signals: Signals, side: Side, other: Side, neighbours: Neighbours): Selection {
  const { weight, count } = neighbours;
  const whole = [{ start: 0, end: signals.length }];
  const placed = (of: Side, feature: Feature): Signal => shifted(signalOf(of, feature), of.step > 0 ? 0 : 1);
  const moments = (a: Signal[], b: Signal[]): Dense =>
    stacked(signals.products(a, b, weight, whole), 1 / count);

  const most = Math.min(MOST_FEATURES, count / ROWS_A_FEATURE);
  const features = featuresOf(side).filter(({ lag }) => lag < most);
  const candidates = features.map((feature) => placed(side, feature));
  const targets = other.summaries.flatMap(({ target }, summary) =>
    target ? [placed(other, { summary, lag: 0 })] : [],
  );
  const cross = timesTransposed(
    transposed(moments(targets, candidates)),
    whitening(moments(targets, targets), RIDGE),
  );
  const residuals = features.map((feature, i) => ({
    feature,
    variance: signals.products([candidates[i]], [candidates[i]], weight, whole)[0][0] / count + RIDGE,
    covariances: rowOf(cross, i),
    loadings: new Float64Array(MOST_STEPS),
  }));

  // A feature that predicts the next row from lag k predicts later rows from each nearer lag.
  const lagsTaken = side.summaries.map(() => 0);
  let significant = false;
  for (let step = 0; step < MOST_STEPS; step++) {
    const room = most - sum(lagsTaken);
    let best = { index: -1, surplus: -Infinity };
    residuals.forEach(({ feature: { summary, lag }, variance, covariances }, index) => {
      const chiSquare = (count * dot(covariances, covariances)) / variance;
      const surplus = chiSquare - ENTRY_CHI_SQUARE - lagPrice(lag);
      if (surplus > best.surplus && lag + 1 - lagsTaken[summary] <= room) best = { index, surplus };
    });
    if (step > 0 && best.surplus < 0) break;
    const { summary, lag } = features[best.index];
    lagsTaken[summary] = Math.max(lagsTaken[summary], lag + 1);
    if (best.surplus < 0) break;
    significant = true;
    const [sums] = signals.products([candidates[best.index]], candidates, weight, whole);
    sweep(
      residuals,
      residuals[best.index],
      sums.map((each) => each / count),
      step,
    );
  }
  return {
    features: lagsTaken.flatMap((lags, summary) => range(lags).map((lag) => ({ summary, lag }))),
    significant,
  };
}
