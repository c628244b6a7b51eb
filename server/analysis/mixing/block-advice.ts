import type { ResolvedMixingOptions } from '../../contract/options/mixing';
import type { BlockDetails } from '../../contract/reports/block-sizes';
import type { BlockSizes } from '../../contract/reports/mixing';
import { formatCount, formatNumber, plural } from '../../contract/reports/wording';
import { blockSizes, foldsFor, hasBlockSizes } from '../../statistics/assessment/block-sizes';
import { independentBlocks } from '../../statistics/blocks/independent';
import { NEGLIGIBLE_BETA } from '../../statistics/blocks/thinning';
import { seriesOf } from '../../table/series-of';
import type { Table } from '../../table/table';
import { clockOfValues } from '../clock';
import { foldEdges, foldLayout } from '../fold-layout';
import type { Measurement } from './measurement';

export interface BlockAdvice {
  blocks: BlockSizes;
  details: BlockDetails;
  /** A sentence for each size that is only a cap. */
  cautions: string[];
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

/** Null where a number would mislead. The folds share out evenly the rows at which `column` has a value. */
export function blockAdvice(
  table: Table,
  column: string,
  measurement: Measurement,
  options: Pick<ResolvedMixingOptions, 'delta' | 'horizon' | 'validation' | 'foldCount'>,
): BlockAdvice | null {
  if (!hasBlockSizes(measurement)) return null;
  const { delta, horizon, validation: scheme, foldCount: count } = options;
  const clock = clockOfValues(table, seriesOf(table, column));
  const plan = foldsFor(measurement, { scheme, count, horizon }, clock);
  const blocks = blockSizes(measurement, delta, horizon, plan)!;
  const { curve, band, n, verdict } = measurement.estimate;
  const { thinning } = blocks;
  const independent = independentBlocks(curve, n, delta);
  const betaAtGap = curve.at(plan.gap - horizon + 1);
  const betaAtBlock = formatNumber(curve.at(independent.length), 2);
  const extrapolated = (lag: number): string =>
    verdict !== 'independent' && lag > band.measuredLags + 1
      ? ` The data shows β only up to lag ${formatCount(band.measuredLags)}; beyond that the model carries it on.`
      : '';

  const reasons: BlockDetails['reasons'] = {
    independent: independent.capped
      ? `The independent block is only a cap: β is still ${betaAtBlock} at a quarter of the rows, so no blocks are known to be independent to within δ = ${delta}.`
      : `The shortest length a with (μ − 1)·β(a) ≤ δ = ${delta}: here μ = ${formatCount(independent.count)} and ` +
        `β(${independent.length}) = ${betaAtBlock}.${extrapolated(independent.length)}`,
    stationary: bootstrapReason(measurement, 'blocks of random length'),
    circular: bootstrapReason(measurement, 'blocks of one length that wrap around'),
    cvGap: plan.capped
      ? `The CV gap is capped at the ${plural(plan.gap - horizon, 'row')} that the data can afford${horizon ? ', plus the label horizon' : ''}. ` +
        `That leaves β = ${formatNumber(betaAtGap, 2)} between training and test rows.`
      : `The thinning interval less one, plus the label horizon of ${plural(horizon, 'row')}.`,
    thinning:
      thinning >= n
        ? `β does not fall to ${NEGLIGIBLE_BETA} within the length of the series, so no thinning makes rows unrelated.`
        : `The first lag at which β is at most ${NEGLIGIBLE_BETA}.${extrapolated(thinning)}`,
  };
  const isCapped = { independent: independent.capped, cvGap: plan.capped, thinning: thinning >= n };
  const capped = (['independent', 'cvGap', 'thinning'] as const).filter((key) => isCapped[key]);
  return {
    blocks,
    details: {
      ...foldLayout(table, clock, plan),
      edges: foldEdges(table, clock, plan),
      count: independent.count,
      residual: independent.residual,
      reasons,
      capped,
      betaAtGap,
    },
    cautions: capped.filter((key) => key !== 'thinning').map((key) => reasons[key]),
  };
}
