import { mean, range } from 'd3-array';
import { independentBlocks } from '../../../server/statistics/blocks/independent';
import { NEGLIGIBLE_BETA, thinningInterval } from '../../../server/statistics/blocks/thinning';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { unbrokenSeries } from '../../../server/statistics/series/series';

export const SCORED_LAGS = range(1, 31);
const BAND_LAGS = range(1, 11);
const DELTA = 0.05;

export const errorOf = (truth: number[], at: (lag: number) => number) =>
  mean(SCORED_LAGS, (lag) => Math.abs(at(lag) - truth[lag - 1]))!;

/** The default estimator on one path, against the true curve. A verdict that withholds the sizes gets them wrong. */
export function scorePath(truth: number[], values: Float64Array) {
  const n = values.length;
  const { curve, band, verdict } = estimateMixing(unbrokenSeries(values));
  const advised = ['independent', 'mixing', 'slow'].includes(verdict);
  const trueLag = (passes: (beta: number, lag: number) => boolean) =>
    1 + truth.findIndex((beta, i) => passes(beta, i + 1));
  const within = (size: number, wanted: number, most: number) =>
    Number(advised && size >= wanted / 2 && size <= most);
  const block = trueLag((beta, lag) => (Math.floor(n / (2 * lag)) - 1) * beta <= DELTA);
  const thinning = trueLag((beta) => beta <= NEGLIGIBLE_BETA);
  const share = (holds: (lag: number, beta: number) => boolean) =>
    mean(BAND_LAGS, (lag) => Number(holds(lag, truth[lag - 1])))!;
  return {
    error: errorOf(truth, curve.at),
    // Undefined where the true block is longer than the known curve.
    block: block
      ? within(independentBlocks(curve, n, DELTA).length, block, Math.max(2 * block, block + 3))
      : undefined,
    thinning: within(thinningInterval(curve, n), thinning, 2 * thinning),
    coverage: share((lag, beta) => band.lower.at(lag) <= beta && beta <= band.upper.at(lag)),
    width: mean(BAND_LAGS, (lag) => band.upper.at(lag) - band.lower.at(lag))!,
    bounded: share((lag, beta) => band.support.lowerBound.at(lag) <= beta),
  };
}

export type PathScore = ReturnType<typeof scorePath>;
