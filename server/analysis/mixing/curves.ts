import { firstLagWhere } from '../../mixing/curve';
import type { MixingEstimate } from '../../mixing/estimate';
import { histogramErrorBound } from '../../mixing/histogram/error-bound';
import { histogramEstimate, histogramFloor } from '../../mixing/histogram/estimate';
import { publishedSchedule } from '../../mixing/histogram/schedule';
import type { ResolvedMixingOptions } from '../../options/mixing';
import type { SeriesReport } from '../../reports/mixing';
import { formatCount, formatNumber, plural } from '../../reports/wording';
import type { Series } from '../../series/series';
import { UserError } from '../../user-error';
import { basisOf } from './sentences';

export type Curves = Pick<
  SeriesReport,
  'basis' | 'beta' | 'lower' | 'upper' | 'floor' | 'measuredLags' | 'histogram'
>;

const DEFAULT_LAGS = { least: 30, most: 100_000, histogram: 200 };
const CONFIDENCE = 0.9;
/** Rows times lags: about a minute of counting. */
const HISTOGRAM_WORK_LIMIT = 1e10;

/** Far enough to see the curve fade; where it never does, far enough to see that. */
export function lagsToShow({ curve, n, verdict, season }: MixingEstimate): number {
  const faded = verdict === 'slow' ? 0.01 : 0.002;
  const reach = verdict === 'periodic' ? 3 * season! : firstLagWhere((lag) => curve.at(lag) < faded, n);
  const limit = verdict === 'mixing' ? n / 2 : Math.min(n / 4, 5000);
  return Math.ceil(
    Math.min(DEFAULT_LAGS.most, Math.max(Math.min(DEFAULT_LAGS.least, n - 1), Math.min(reach, limit), 1)),
  );
}

export function defaultCurves(estimate: MixingEstimate, maxLag: number): Curves {
  const { curve, band, verdict } = estimate;
  const length = verdict === 'constant' ? 0 : maxLag;
  const listed = (at: (lag: number) => number): number[] => Array.from({ length }, (_, i) => at(i + 1));
  return {
    basis: basisOf(estimate),
    beta: listed(curve.at),
    lower: listed(band.lower.at),
    upper: listed(band.upper.at),
    floor: listed(() => band.floor),
    measuredLags: band.measuredLags,
    histogram: null,
  };
}

/** The estimator as published. Its band is that of Theorem 2.4, with the default estimate plugged in for β(m). */
export function histogramCurves(
  columns: Series[],
  { curve, n }: MixingEstimate,
  options: Pick<ResolvedMixingOptions, 'window' | 'bins' | 'binning' | 'maxLag'>,
  lagsWanted: number,
  progress: (fraction: number) => void,
): Curves {
  const schedule = publishedSchedule(n);
  const { window = schedule.window, bins = schedule.bins, binning } = options;
  const maxLag = options.maxLag ?? Math.max(1, Math.min(lagsWanted, DEFAULT_LAGS.histogram, n - 2 * window));
  if (maxLag * n > HISTOGRAM_WORK_LIMIT) {
    const most = formatCount(HISTOGRAM_WORK_LIMIT / n);
    throw new UserError(
      `The histogram method counts every lag; for ${plural(n, 'row')} the limit is ${most} lags (--max-lag).`,
    );
  }
  const { beta, cells } = histogramEstimate(columns, { window, bins, binning }, maxLag, progress);
  const lastPaired = beta.findLastIndex((value) => !Number.isNaN(value)) + 1;
  if ((lastPaired < maxLag && options.maxLag !== undefined) || lastPaired === 0) {
    const reach = lastPaired ? `only up to lag ${formatCount(lastPaired)}` : 'at no lag';
    throw new UserError(
      `Two windows of ${plural(window, 'row')} fit into this series ${reach}. Use a smaller window or largest lag.`,
    );
  }
  beta.length = lastPaired;

  const floor = histogramFloor(cells);
  const { epsilon, blockLength } = histogramErrorBound(cells, floor, curve, n, window, 1 - CONFIDENCE);
  const vacuous = epsilon === null || epsilon >= 1;
  const scheduled = options.window === undefined || options.bins === undefined;
  const finding =
    epsilon === null
      ? 'no block length gives a bound: it is vacuous'
      : `the error is at most ${formatNumber(epsilon, 2)} with 90% confidence, from blocks of ${plural(blockLength, 'row')}` +
        (vacuous ? ', which is vacuous as β is at most 1' : '');
  return {
    basis:
      `The published histogram estimator, with windows of ${plural(window, 'row')} and ${formatCount(bins)} ` +
      `${binning === 'width' ? 'equal-width' : 'quantile'} bins${scheduled ? ' (Lemma 4.1)' : ''}. Noise alone gives ` +
      `${formatNumber(floor, 2)}, so the verdict and the block sizes come from the default estimator.`,
    beta,
    lower: beta.map((value) => Math.max(0, value - (epsilon ?? 1))),
    upper: beta.map((value) => Math.min(1, value + (epsilon ?? 1))),
    floor: beta.map(() => floor),
    measuredLags: beta.length,
    histogram: {
      window,
      bins,
      scheduled,
      bound: {
        epsilon,
        confidence: CONFIDENCE,
        vacuous,
        sentence: `By Theorem 2.4, with its expected L1 errors and β(m) plugged in from the data, ${finding}.`,
      },
    },
  };
}
