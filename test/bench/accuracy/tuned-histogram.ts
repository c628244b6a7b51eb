import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { mean, min } from 'd3-array';
import { histogramEstimate } from '../../../server/statistics/mixing/histogram/estimate';
import { unbrokenSeries } from '../../../server/statistics/series/series';
import { errorOf, SCORED_LAGS } from './curve-score';

const BINS_BY_WINDOW = [[2, 3, 4, 6, 8, 12, 16, 24], [2, 3, 4, 6], [2, 3], [2]];
const SETTINGS = BINS_BY_WINDOW.flatMap((counts, i) =>
  counts.flatMap((bins) =>
    (['width', 'quantile'] as const).map((binning) => ({ window: i + 1, bins, binning })),
  ),
);
const CACHE = join('.cache', 'tuned-histogram');

function smallestError(truth: number[], paths: Float64Array[]) {
  return min(SETTINGS, (settings) =>
    mean(paths, (values) => {
      const { beta } = histogramEstimate([unbrokenSeries(values)], settings, SCORED_LAGS.length);
      return errorOf(truth, (lag) => beta[lag - 1]);
    }),
  )!;
}

/** The plain histogram estimator's error at the setting that the truth shows to be best on these paths. */
export function tunedHistogramError(truth: number[], paths: Float64Array[]): number {
  const hash = createHash('sha1').update(JSON.stringify([truth, SETTINGS]));
  for (const path of paths) hash.update(path);
  const file = join(CACHE, hash.digest('hex'));
  if (!existsSync(file)) {
    mkdirSync(CACHE, { recursive: true });
    writeFileSync(file, String(smallestError(truth, paths)));
  }
  return Number(readFileSync(file, 'utf8'));
}
