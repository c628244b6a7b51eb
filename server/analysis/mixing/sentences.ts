import { thinningInterval } from '../../statistics/blocks/thinning';
import type { Diagnosis } from '../../statistics/mixing/verdict/diagnosis';
import type { TimeStep } from '../../contract/reports/inspect';
import { formatCount, formatNumber, formatRows, plural } from '../../contract/reports/wording';
import { noteOnStep } from '../preparation';
import { disagreementSentence, groupFindings, stuckSentence } from '../groups/sentences';
import { searchScope } from './curves';
import type { Measurement } from './measurement';

/** An ESS must exceed the rows by this factor before that is more than its own noise. */
const CLEARLY_MORE = 1.15;
/** A memory is given in round figures from this many rows on. */
const ROUNDED_FROM = 100;
/** A bootstrap block is too short if an effective row is worth this many such blocks, and at least so many rows. */
const SHORT_BLOCK = { blocks: 2, rows: 3 };

/** Beyond this share of the series, a memory leaves too few separate stretches to be sure of. */
const LONG_MEMORY_SHARE = 1 / 10;

const roughly = (value: number): number => Math.max(1, Math.round(Number(value.toPrecision(2))));

/** Series that were ranked apart cannot make up for each other's shortness. */
const inEach = ({ estimate }: Measurement): string => (estimate.withinGroups ? ' in each series' : '');

function nonstationary(
  diagnosis: Diagnosis & { verdict: 'nonstationary' },
  measurement: Measurement,
): string {
  switch (diagnosis.cause) {
    case 'counter':
      return 'It only ever moves one way, like a counter or a running total.';
    case 'trend':
      return 'It has a trend, so early and late rows are not alike.';
    case 'shift':
      return `Its level shifts after about ${plural(diagnosis.row, 'row')}.`;
    case 'burn-in':
      return measurement.chains
        ? `The first ${plural(diagnosis.row, 'draw')} or so${measurement.groups > 1 ? ' of each chain' : ''} are a burn-in.`
        : `Its first ${plural(diagnosis.row, 'row')} or so differ from the rest, like a burn-in.`;
    case 'spread':
      return 'Its spread changes for good along the series.';
    case 'chains':
      return disagreementSentence(diagnosis.odd, measurement);
    case 'stuck':
      return stuckSentence(diagnosis, measurement);
    case 'wandering':
      return (
        'It trends, or wanders like a random walk, and does not forget its past within these rows. ' +
        `If it does in the end, it would take ${formatCount(roughly(diagnosis.rowsNeeded))} rows or more${inEach(measurement)} to see.`
      );
  }
}

function tooShort(diagnosis: Diagnosis & { verdict: 'too-short' }, measurement: Measurement): string {
  const { n, sources } = measurement.estimate;
  if (diagnosis.cause === 'no-pairs')
    return 'Hardly any row has another before it in its series. If the rows are one series, set the group column to none.';
  const why = {
    'few-rows': sources.length
      ? `The rows depend on each other, but ${formatCount(n)} are too few to say for how long.`
      : `No dependence shows, but ${plural(n, 'row')} could hide a good deal.`,
    'few-events': 'Nearly every row holds the same value.',
    'long-memory': 'Its slowest changes happen too seldom to show how fast it forgets.',
  }[diagnosis.cause];
  return `${why} About ${formatCount(roughly(diagnosis.rowsNeeded))} rows are needed${diagnosis.cause === 'long-memory' ? inEach(measurement) : ''}.`;
}

function worthForMean({ essMean, estimate: { n } }: Measurement): string {
  if (essMean === null) return '';
  const size = essMean > CLEARLY_MORE * n ? roughly(essMean) : Math.min(n, roughly(essMean));
  const why = size > n ? ', as neighbours offset each other' : '';
  return ` For a mean, ${plural(n, 'row')} count as about ${formatCount(size)}${why}.`;
}

export function summaryOf(measurement: Measurement, step: TimeStep | null): string {
  const { estimate, groups, chains } = measurement;
  const { diagnosis, curve, subpanel, n } = estimate;
  const memory = thinningInterval(curve, n);
  const about = formatRows(memory < ROUNDED_FROM ? memory : roughly(memory), step);
  const worth = worthForMean(measurement);
  switch (diagnosis.verdict) {
    case 'constant':
      return `Constant: every value${groups > 1 && !chains ? ' of a series' : ''} is the same, so there is no dependence to measure.`;
    case 'independent':
      return subpanel
        ? `No dependence over time found: the dates can be treated as independent.${worth}`
        : 'No dependence found: the rows can be treated as independent.';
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
      return `Too short to tell. ${tooShort(diagnosis, measurement)}`;
  }
}

export function findingsOf(measurement: Measurement, step: TimeStep | null): string[] {
  const { estimate, ess, bootstrap, joint, steps } = measurement;
  const { verdict, season, beyondCorrelation, curve, n } = estimate;
  const forgets = verdict === 'mixing' || verdict === 'slow';
  const memory = thinningInterval(curve, n);
  return [
    ...new Set(steps.flat().map(noteOnStep)),
    ...groupFindings(measurement),
    verdict === 'independent' && searchScope(estimate),
    forgets &&
      beyondCorrelation &&
      `β finds dependence that autocorrelation misses${joint ? '' : ', such as calm and wild spells'}. The bootstrap lengths and the ` +
        'effective sample size hold for means only; for anything else use the independent block or the gap.',
    forgets &&
      ess !== null &&
      n / ess > Math.max(SHORT_BLOCK.rows, SHORT_BLOCK.blocks * bootstrap.circular) &&
      'The bootstrap lengths are short beside the memory, because a few extreme values swamp the autocorrelation. Check those values, or use the independent block.',
    verdict === 'slow' &&
      'The regression theory assumes exponential decay (A1), which fails here. The independent block, gap and ' +
        'thinning follow the slower decay; they are rough, and rare level shifts would look the same.',
    forgets &&
      memory > LONG_MEMORY_SHARE * n &&
      'The memory is over a tenth of the series, so few rows are truly apart and every size is uncertain.',
    verdict === 'nonstationary' &&
      season !== null &&
      `It also has a season of about ${formatRows(Number(season.toPrecision(4)), step)}.`,
  ].filter((finding) => typeof finding === 'string');
}
