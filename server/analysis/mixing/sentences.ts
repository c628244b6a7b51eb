import { thinningInterval } from '../../statistics/blocks/thinning';
import type { MixingEstimate } from '../../statistics/mixing/estimate';
import type { Diagnosis } from '../../statistics/mixing/verdict/diagnosis';
import type { TimeStep } from '../../contract/reports/inspect';
import { formatCount, formatNumber, formatRows, plural } from '../../contract/reports/wording';
import { noteOnStep } from '../preparation';
import type { Measurement } from './measurement';

/** Vehtari et al. (2021) ask for R-hat below this. */
const RHAT_ADVISED = 1.01;

const roughly = (value: number): number => Math.max(1, Math.round(Number(value.toPrecision(2))));

function nonstationary(diagnosis: Diagnosis & { verdict: 'nonstationary' }, { rhat }: Measurement): string {
  switch (diagnosis.cause) {
    case 'counter':
      return 'It only ever moves one way, like a counter or a running total.';
    case 'trend':
      return 'It has a trend, so early and late rows are not alike.';
    case 'shift':
      return `Its level shifts after about ${plural(diagnosis.row, 'row')}.`;
    case 'burn-in':
      return `Its first ${plural(diagnosis.row, 'row')} or so differ from the rest, like a burn-in.`;
    case 'spread':
      return 'Its spread changes for good along the series.';
    case 'chains':
      return `The chains disagree (R-hat ${rhat?.toFixed(2)}), so they have not reached one distribution. Run them longer.`;
    case 'wandering':
      return (
        'It trends, or wanders like a random walk, and does not forget its past within these rows. ' +
        `If it does in the end, it would take ${formatCount(roughly(diagnosis.rowsNeeded))} rows or more to see.`
      );
  }
}

function tooShort(diagnosis: Diagnosis & { verdict: 'too-short' }, { n, sources }: MixingEstimate): string {
  const why = {
    'few-rows': sources.length
      ? `The rows depend on each other, but ${formatCount(n)} are too few to say for how long.`
      : `No dependence shows, but ${plural(n, 'row')} could hide a good deal.`,
    'few-events': 'Nearly every row holds the same value.',
    'long-memory': 'Its slowest changes happen too seldom to show how fast it forgets.',
  }[diagnosis.cause];
  return `${why} About ${formatCount(roughly(diagnosis.rowsNeeded))} rows are needed.`;
}

export function summaryOf(measurement: Measurement, step: TimeStep | null): string {
  const { estimate, ess } = measurement;
  const { diagnosis, curve, band, n } = estimate;
  const memory = thinningInterval(curve, n);
  const about = formatRows(memory < 100 ? memory : roughly(memory), step);
  const worth =
    ess === null ? '' : ` For a mean, ${plural(n, 'row')} count as about ${formatCount(roughly(ess))}.`;
  switch (diagnosis.verdict) {
    case 'constant':
      return 'Constant: every value is the same, so there is no dependence to measure.';
    case 'independent':
      return `No dependence found: the rows can be treated as independent. A β below about ${formatNumber(2 * band.floor, 1)} could have gone unseen.`;
    case 'mixing':
      return memory === 1
        ? `The rows depend on each other, but only faintly: β is ${formatNumber(curve.at(1), 1)} at lag 1.${worth}`
        : `Forgets its past in about ${about}.${worth}`;
    case 'slow':
      return `Forgets its past slowly: β falls like a power of the lag, and ${
        memory < n ? `takes about ${about} to fade` : 'does not fade within the series'
      }.${worth}`;
    case 'periodic':
      return `Periodic: it repeats about every ${formatRows(Number(diagnosis.period.toPrecision(4)), step)}. A cycle is never forgotten, so no block size applies until it is removed.`;
    case 'nonstationary':
      return `Not stationary, so no block size applies. ${nonstationary(diagnosis, measurement)}`;
    case 'too-short':
      return `Too short to tell. ${tooShort(diagnosis, estimate)}`;
  }
}

export function findingsOf(
  { estimate, ess, rhat, bootstrap, groups, joint, steps }: Measurement,
  step: TimeStep | null,
): string[] {
  const { verdict, season, beyondCorrelation, withinGroups, curve, n } = estimate;
  const forgets = verdict === 'mixing' || verdict === 'slow';
  const memory = thinningInterval(curve, n);
  return [
    ...new Set(steps.flat().map(noteOnStep)),
    forgets &&
      beyondCorrelation &&
      `β finds dependence that autocorrelation misses${joint ? '' : ', such as calm and wild spells'}. The bootstrap lengths and the ` +
        'effective sample size hold for means only; for anything else use the independent block or the gap.',
    forgets &&
      ess !== null &&
      n / ess > Math.max(3, 2 * bootstrap.circular) &&
      'The bootstrap lengths are short beside the memory, because a few extreme values swamp the autocorrelation. Check those values, or use the independent block.',
    verdict === 'slow' &&
      'The regression theory assumes exponential decay (A1), which fails here. The independent block, gap and ' +
        'thinning follow the slower decay; they are rough, and rare level shifts would look the same.',
    forgets &&
      memory > n / 10 &&
      'The memory is over a tenth of the series, so few rows are truly apart and every size is uncertain.',
    verdict === 'nonstationary' &&
      season !== null &&
      `It also has a season of about ${formatRows(Number(season.toPrecision(4)), step)}.`,
    verdict !== 'nonstationary' &&
      rhat !== null &&
      rhat > RHAT_ADVISED &&
      `R-hat is ${rhat.toFixed(3)}, above the advised ${RHAT_ADVISED}: the chains do not fully agree yet.`,
    withinGroups &&
      `Each of the ${formatCount(groups)} series was ranked by itself and then pooled, so differences between them do not count as memory.`,
  ].filter((finding) => typeof finding === 'string');
}
