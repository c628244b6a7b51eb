import { mean, min, range } from 'd3-array';
import { independentBlocks } from '../../../server/statistics/blocks/independent';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { histogramEstimate } from '../../../server/statistics/mixing/histogram/estimate';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { type KnownProcess, simulate } from '../../simulate/processes';
import { mark, percent, table } from '../print';

const SCORED_LAGS = range(1, 31);
const BAND_LAGS = range(1, 11);
const DELTA = 0.05;
const SIZES = [
  { n: 1000, paths: 40, ratio: 2, block: 0.85 },
  { n: 10_000, paths: 20, ratio: 2.5, block: 0.9 },
  { n: 100_000, paths: 8, ratio: 3, block: 0.9 },
];
const BINS_BY_WINDOW = [[2, 3, 4, 5, 6, 8, 12, 16, 24], [2, 3, 4, 6], [2, 3], [2]];
const SETTINGS = BINS_BY_WINDOW.flatMap((counts, i) =>
  counts.flatMap((bins) =>
    (['width', 'quantile'] as const).map((binning) => ({ window: i + 1, bins, binning })),
  ),
);

const errorOf = (truth: number[], at: (lag: number) => number) =>
  mean(SCORED_LAGS, (lag) => Math.abs(at(lag) - truth[lag - 1]))!;

/** The plain histogram estimator at the setting that the truth shows to be best on these paths. */
function baselineError(truth: number[], paths: Float64Array[]) {
  return min(SETTINGS, (settings) =>
    mean(paths, (values) => {
      const { beta } = histogramEstimate([unbrokenSeries(values)], settings, SCORED_LAGS.length);
      return errorOf(truth, (lag) => beta[lag - 1]);
    }),
  )!;
}

/** A verdict that withholds the block sizes counts as a wrong block. */
function scorePath(truth: number[], values: Float64Array) {
  const n = values.length;
  const { curve, band, verdict } = estimateMixing(unbrokenSeries(values));
  const block = independentBlocks(curve, n, DELTA).length;
  const wanted = 1 + truth.findIndex((beta, i) => (Math.floor(n / (2 * (i + 1))) - 1) * beta <= DELTA);
  const advised = ['independent', 'mixing', 'slow'].includes(verdict);
  return {
    error: errorOf(truth, curve.at),
    block: Number(advised && block >= wanted / 2 && block <= Math.max(2 * wanted, wanted + 3)),
    coverage: mean(BAND_LAGS, (lag) =>
      Number(band.lower.at(lag) <= truth[lag - 1] && truth[lag - 1] <= band.upper.at(lag)),
    )!,
    width: mean(BAND_LAGS, (lag) => band.upper.at(lag) - band.lower.at(lag))!,
  };
}

export function benchCurves(sets: Record<string, KnownProcess[]>, seed: number, detailed: boolean) {
  const row = table(
    'The β curve',
    'set',
    'n',
    'our error',
    "baseline's",
    'ratio',
    'block within 2×',
    'band holds truth',
    'band width',
  );
  for (const [set, processes] of Object.entries(sets)) {
    for (const { n, paths: count, ...targets } of SIZES) {
      const results = processes.map((process, index) => {
        const paths = range(count).map((path) => simulate(process, n, seed + n + 100 * index + path));
        return {
          name: process.name,
          baseline: baselineError(process.beta, paths),
          scores: paths.map((values) => scorePath(process.beta, values)),
        };
      });
      const print = (label: string, some: typeof results) => {
        const of = (key: 'error' | 'block' | 'coverage' | 'width') =>
          mean(
            some.flatMap(({ scores }) => scores),
            (score) => score[key],
          )!;
        const baseline = mean(some, (result) => result.baseline)!;
        const ratio = baseline / of('error');
        row(
          label,
          n.toLocaleString('en'),
          of('error').toFixed(4),
          baseline.toFixed(4),
          ratio.toFixed(1) + mark(ratio >= targets.ratio),
          percent(of('block')) + mark(of('block') >= targets.block),
          percent(of('coverage')) + mark(of('coverage') >= 0.85),
          of('width').toFixed(3),
        );
      };
      if (detailed) for (const result of results) print(result.name, [result]);
      print(set, results);
    }
  }
}
