import { estimateMixing } from '../../../server/mixing/estimate';
import { independentBlocks } from '../../../server/blocks/independent';
import { unbrokenSeries } from '../../../server/series/series';
import { type KnownProcess, simulate } from '../../simulate/processes';

export const SCORED_LAGS = 30;
const BAND_LAGS = 10;
const DELTA = 0.05;

export const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;
const firstLags = (count: number) => Array.from({ length: count }, (_, i) => i + 1);

export function meanAbsoluteError(truth: number[], estimateAt: (lag: number) => number) {
  return mean(firstLags(SCORED_LAGS).map((lag) => Math.abs(estimateAt(lag) - truth[lag - 1])));
}

function trueBlock(truth: number[], n: number) {
  return 1 + truth.findIndex((beta, i) => (Math.floor(n / (2 * (i + 1))) - 1) * beta <= DELTA);
}

export function pathsOf(process: KnownProcess, n: number, count: number, firstSeed: number) {
  const offset = [...process.name].reduce((sum, letter) => 31 * sum + letter.charCodeAt(0), n) % 1_000_003;
  return Array.from({ length: count }, (_, path) => simulate(process, n, firstSeed + offset + path));
}

/** A verdict that withholds the block sizes counts as a wrong block. */
export function scorePath(truth: number[], values: Float64Array) {
  const { curve, band, verdict, sources } = estimateMixing(unbrokenSeries(values));
  const block = independentBlocks(curve, values.length, DELTA).length;
  const wanted = trueBlock(truth, values.length);
  const advised = ['independent', 'mixing', 'slow'].includes(verdict);
  const holds = (lag: number) => band.lower.at(lag) <= truth[lag - 1] && truth[lag - 1] <= band.upper.at(lag);
  return {
    error: meanAbsoluteError(truth, (lag) => curve.at(lag)),
    blockRight: Number(advised && block >= wanted / 2 && block <= Math.max(2 * wanted, wanted + 3)),
    coverage: mean(firstLags(BAND_LAGS).map((lag) => Number(holds(lag)))),
    width: mean(firstLags(BAND_LAGS).map((lag) => band.upper.at(lag) - band.lower.at(lag))),
    verdict,
    sources,
    blockRatio: block / wanted,
    firstError: curve.at(1) - truth[0],
  };
}
