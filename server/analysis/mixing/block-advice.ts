import { blockSizes } from '../../statistics/assessment/block-sizes';
import { blockedFolds } from '../../statistics/blocks/folds';
import { independentBlocks } from '../../statistics/blocks/independent';
import { NEGLIGIBLE_BETA } from '../../statistics/blocks/thinning';
import type { BlockDetails, BlockSizes } from '../../contract/reports/mixing';
import { formatCount, formatNumber, plural } from '../../contract/reports/wording';
import type { Measurement } from './measurement';

export interface BlockAdvice {
  blocks: BlockSizes;
  details: BlockDetails;
}

function bootstrapReason({ bootstrap, estimate }: Measurement, scheme: string): string {
  return [
    `Politis and White's rule for the variance of a mean, with ${scheme}.`,
    bootstrap.capped &&
      'It has reached its cap on the length or on the lags that it reads, so the best length may be longer.',
    estimate.beyondCorrelation &&
      'It sees only autocorrelation: for variances, quantiles or risk measures, analyse the absolute values instead.',
  ]
    .filter(Boolean)
    .join(' ');
}

/** Null where a number would mislead. */
export function blockAdvice(measurement: Measurement, delta: number, horizon: number): BlockAdvice | null {
  const blocks = blockSizes(measurement, delta, horizon);
  if (!blocks) return null;
  const { estimate, length } = measurement;
  const { curve, band, n, verdict } = estimate;
  const { thinning, cvGap } = blocks;
  const independent = independentBlocks(curve, n, delta);
  const extrapolated = (lag: number): string =>
    verdict !== 'independent' && lag > band.measuredLags + 1
      ? ` The data shows β only up to lag ${formatCount(band.measuredLags)}; beyond that the model carries it on.`
      : '';

  const reasons: BlockDetails['reasons'] = {
    independent:
      independent.count < 2
        ? `β falls too slowly for these rows to hold two blocks that are independent to within δ = ${delta}.`
        : `The shortest length a with (μ − 1)·β(a) ≤ δ = ${delta}: here μ = ${formatCount(independent.count)} and ` +
          `β(${independent.length}) = ${formatNumber(curve.at(independent.length), 2)}.${extrapolated(independent.length)}`,
    stationary: bootstrapReason(measurement, 'blocks of random length'),
    circular: bootstrapReason(measurement, 'blocks of one length that wrap around'),
    cvGap: `The thinning interval less one, plus the label horizon of ${plural(horizon, 'row')}.`,
    thinning:
      thinning >= n
        ? `β does not fall to ${NEGLIGIBLE_BETA} within the length of the series, so no thinning makes rows unrelated.`
        : `The first lag at which β is at most ${NEGLIGIBLE_BETA}.${extrapolated(thinning)}`,
  };
  return {
    blocks,
    details: {
      count: independent.count,
      residual: independent.residual,
      reasons,
      folds: blockedFolds(length, cvGap),
      length,
    },
  };
}
