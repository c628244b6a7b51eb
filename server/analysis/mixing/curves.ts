import type { MixingEstimate } from '../../statistics/mixing/estimate';
import { REACH, SCREENING_ROWS } from '../../statistics/mixing/counting/features';
import { betaOfCorrelation } from '../../statistics/mixing/gaussian/total-variation';
import { histogramErrorBound } from '../../statistics/mixing/histogram/error-bound';
import { histogramEstimate } from '../../statistics/mixing/histogram/estimate';
import { byLag } from '../../statistics/mixing/lags-to-show';
import { publishedSchedule } from '../../statistics/mixing/histogram/schedule';
import type { ResolvedMixingOptions } from '../../contract/options/mixing';
import type { SeriesReport } from '../../contract/reports/mixing';
import { formatCount, formatNumber, listed, plural } from '../../contract/reports/wording';
import type { Series } from '../../statistics/series/series';
import { UserError } from '../../contract/user-error';

export type Curves = Pick<
  SeriesReport,
  'basis' | 'beta' | 'lower' | 'upper' | 'lowerBound' | 'modelFits' | 'floor' | 'measuredLags' | 'histogram'
>;

/** Unless more are asked for: each lag is counted anew. */
const HISTOGRAM_LAGS = 200;
/** A link between two rows is found more often than not once its correlation is this many standard errors. */
const DETECTED_ERRORS = 5;
const CONFIDENCE = 0.9;
/** Rows times lags: about a minute of counting. */
const HISTOGRAM_WORK_LIMIT = 1e10;

function accountOf({ sources, band: { support } }: MixingEstimate): string {
  if (sources.length === 0)
    return 'Neither a model of the ranks nor a count on held-out rows did better than independence.';
  const [main, ...others] = sources;
  const raised = others.length ? `, raised where ${listed(others, others.length)} showed more` : '';
  return `${support.missed ? 'No model fits all of the dependence. ' : ''}Computed from ${main}${raised}.`;
}

function basisOf(estimate: MixingEstimate): string {
  const { sources, verdict, band } = estimate;
  if (verdict === 'constant') return 'A constant series has no curve.';
  const { refuted } = band.support;
  const caveat =
    verdict === 'nonstationary'
      ? 'That takes the series to be stationary, so its fall is no sign of forgetting.'
      : 'It is the dependence that could be found, so the true β may be higher.';
  return [
    accountOf(estimate),
    refuted && `The likeliest model, ${refuted}, does not fit: it claims far more than held-out rows show.`,
    sources.length > 0 && caveat,
  ]
    .filter(Boolean)
    .join(' ');
}

const modelFits = ({ band: { support } }: MixingEstimate): boolean => !support.missed && !support.refuted;

/** The lower bound may need counts that nothing else does, and only charts and exports show it. */
export function defaultCurves(estimate: MixingEstimate, maxLag: number, textOnly = false): Curves {
  const { band } = estimate;
  const curves = byLag(estimate, maxLag);
  return {
    basis: basisOf(estimate),
    ...curves,
    lowerBound: textOnly
      ? []
      : curves.beta.map((beta, i) => Math.min(beta, band.support.lowerBound.at(i + 1))),
    modelFits: modelFits(estimate),
    floor: curves.beta.map(() => band.floor),
    measuredLags: band.measuredLags,
    histogram: null,
  };
}

/** The estimator as published. Its band is that of Theorem 2.4, with the default estimate plugged in for β(m). */
export function histogramCurves(
  columns: Series[],
  estimate: MixingEstimate,
  options: Pick<ResolvedMixingOptions, 'window' | 'bins' | 'binning' | 'maxLag'>,
  lagsWanted: number,
  progress: (fraction: number) => void,
): Curves {
  const { curve, n, band } = estimate;
  const schedule = publishedSchedule(n);
  const { window = schedule.window, bins = schedule.bins, binning } = options;
  const maxLag = options.maxLag ?? Math.max(1, Math.min(lagsWanted, HISTOGRAM_LAGS, n - 2 * window));
  if (maxLag * n > HISTOGRAM_WORK_LIMIT) {
    const most = formatCount(HISTOGRAM_WORK_LIMIT / n);
    throw new UserError(
      `The histogram method counts every lag; for ${plural(n, 'row')} the limit is ${most} lags.`,
      { options: ['maxLag'] },
    );
  }
  const histogram = histogramEstimate(columns, { window, bins, binning }, maxLag, progress);
  const { beta, cells } = histogram;
  const lastPaired = beta.findLastIndex((value) => !Number.isNaN(value)) + 1;
  if ((lastPaired < maxLag && options.maxLag !== undefined) || lastPaired === 0) {
    const reach = lastPaired ? `only up to lag ${formatCount(lastPaired)}` : 'at no lag';
    throw new UserError(
      `Two windows of ${plural(window, 'row')} fit into this series ${reach}. Use a smaller window or largest lag.`,
    );
  }
  beta.length = lastPaired;

  const floor = histogram.floor();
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
    lowerBound: beta.map((_, i) => band.support.lowerBound.at(i + 1)),
    modelFits: modelFits(estimate),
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

/** What "no dependence found" rules out, and what it does not. */
export function searchScope({ n }: MixingEstimate): string {
  const faintest = betaOfCorrelation(DETECTED_ERRORS / Math.sqrt(Math.min(n, SCREENING_ROWS)));
  return (
    `Searched down to a β of about ${formatNumber(faintest, 1)}: correlations of level and spread, regimes, and nonlinear ` +
    `links between two rows up to ${REACH.shape} apart. A rule that ties three or more distant rows would escape it.`
  );
}
