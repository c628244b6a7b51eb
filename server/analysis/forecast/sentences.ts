import { least, min } from 'd3-array';
import { transformLabels } from '../../contract/options/preparation';
import type { Fact } from '../../contract/reports/parts';
import {
  formatCount,
  formatNumber,
  formatPercent,
  formatRows,
  formatTime,
  listed,
  plural,
} from '../../contract/reports/wording';
import type { Accuracy } from '../../statistics/forecast/accuracy';
import { FEWEST_VALUES } from '../../statistics/forecast/rolling-origins';
import type { Path, Share } from '../../statistics/forecast/one-series';
import { DAY } from '../../table/cells/dates';
import type { ForecastResult } from './result';

/** A smaller difference from a baseline is not worth a claim, and nor is one within the standard error. */
const CLEAR_GAIN = 0.05;
/** Any more would be written as 100%. */
const TOTAL_GAIN = 0.9995;
/** With fewer held-out forecasts that do not overlap, the errors are a rough guide. */
const FEW_FORECASTS = 3;

/** An interval narrower than this share of its values has only rounding errors for a width. */
const ROUNDING = 1e-9;

/** With the digits that the interval's width calls for. */
export function formatStep({ values, lower, upper }: Path, k: number): string[] {
  const size = Math.max(Math.abs(lower[k]), Math.abs(upper[k]));
  const width = Math.max(upper[k] - lower[k], ROUNDING * size);
  const unit = 10 ** Math.floor(Math.log10((width || 1) / 20));
  return [values[k], lower[k], upper[k]].map((value) =>
    formatNumber(Math.round(value / unit) * unit + 0, 15),
  );
}

/** All dates in one form, which is as long as the finest of them needs, since a parser expects no mixture. */
export function timeWriter({
  table,
  series,
  request,
}: ForecastResult): (time: number) => string | number | null {
  const isWhole = (unit: number): boolean =>
    series.every(({ times }) => times.subarray(-request.steps - 2).every((time) => !(time % unit)));
  const length = (
    isWhole(DAY) ? 'yyyy-mm-dd' : isWhole(1000) ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd hh:mm:ss.sss'
  ).length;
  return (time) => {
    if (Number.isNaN(time)) return null;
    return table.timeline.times ? new Date(time).toISOString().slice(0, length).replace('T', ' ') : time;
  };
}

export function nameOf({ member }: Share): string {
  if (typeof member === 'string') return `The ${member}`;
  const { method, preparation, intercept, shared } = member;
  const values = { plain: 'values', log: 'logs', root: 'roots' }[preparation.scale.name];
  const inputs =
    method.kind === 'direct'
      ? 'Exponential means'
      : ({ short: 'A few lags', long: 'Many lags' }[method.lookBack] ??
        plural(method.lookBack as number, 'lag'));
  const span = method.kind === 'direct' ? 0 : method.span;
  const changes = span ? `${span > 1 ? `${formatCount(span)}-row ` : ''}changes in ` : '';
  const seasons = preparation.removed.length > 1 ? 'fixed seasons' : 'a fixed season';
  const removed = [
    ...(preparation.trend ? ['a line'] : []),
    ...(preparation.removed.length ? [seasons] : []),
  ];
  return [
    `${inputs} of ${changes}${values}`,
    span > 0 && intercept && 'with drift',
    removed.length > 0 && `less ${removed.join(' and ')}`,
    shared && 'shared by all series',
  ]
    .filter(Boolean)
    .join(', ');
}

interface Baseline {
  name: string;
  phrase: string;
  accuracy: Accuracy;
}

/** In a panel, each series counts alike whatever its size. */
function errorIn({ series }: ForecastResult, { rmse, scaledError }: Accuracy): number {
  return series.length > 1 ? scaledError : rmse;
}

/** The mean is listed only where it is the hardest to beat. */
export function baselinesOf(result: ForecastResult): Baseline[] {
  const { lastValue, seasonalNaive, mean, table } = result;
  const baselines = [{ name: 'Last value', phrase: 'the last value', accuracy: lastValue }];
  if (seasonalNaive) {
    const phrase = `the value ${formatRows(seasonalNaive.period, table.timeline.step)} earlier`;
    baselines.push({ name: 'Seasonal naive', phrase, accuracy: seasonalNaive });
  }
  const isHardest = baselines.every(({ accuracy }) => errorIn(result, mean) < errorIn(result, accuracy));
  return isHardest ? [...baselines, { name: 'Mean', phrase: 'the mean', accuracy: mean }] : baselines;
}

function comparisonSentence(result: ForecastResult): string {
  const errorOf = (accuracy: Accuracy): number => errorIn(result, accuracy);
  const best = least(baselinesOf(result), ({ accuracy }) => errorOf(accuracy))!;
  const gain = 1 - errorOf(result.accuracy) / errorOf(best.accuracy);
  if (errorOf(best.accuracy) === 0) return `Repeating ${best.phrase} made no error on the held-out rows.`;
  if (gain > TOTAL_GAIN) return 'The held-out error is next to nothing.';
  const { rmse, standardError } = result.accuracy;
  const noise = Math.max(CLEAR_GAIN, result.series.length > 1 ? 0 : (standardError / rmse) * (1 - gain));
  if (gain > noise)
    return `The held-out error is ${formatPercent(gain)} below that of repeating ${best.phrase}.`;
  return gain < -noise
    ? `The held-out error is ${formatPercent(-gain)} above that of repeating ${best.phrase}, so trust the interval more than the line.`
    : `On held-out rows nothing is gained over repeating ${best.phrase}.`;
}

export function summaryOf(result: ForecastResult): string {
  const { request, paths, series, table } = result;
  const span = formatRows(request.steps, table.timeline.step);
  if (series.length > 1)
    return `${formatCount(paths.filter(Boolean).length)} series are forecast ${span} ahead. ${comparisonSentence(result)}`;
  const [value, lower, upper] = formatStep(paths[0]!, request.steps - 1);
  const time = table.timeline.times && formatTime(series[0].times.at(-1)!);
  const isYearly = table.timeline.step?.unit === 'year';
  const when = time ? `for ${isYearly ? time.replace(/-01-01$/, '') : time}` : `${span} ahead`;
  return `The forecast ${when} is ${value} (${formatPercent(request.level)} interval ${lower} to ${upper}). ${comparisonSentence(result)}`;
}

/** The most important first. */
export function findingsOf(result: ForecastResult): string[] {
  const { request, paths, series, table, target, defining, inputs, trainingRows } = result;
  const heldOutRows = trainingRows.at(-1)! - trainingRows[0];
  const reach = min(paths, (path) => path?.validatedSteps)!;
  const skipped = series.filter((_, k) => !paths[k]).map(({ name }) => `"${name}"`);
  const kept = defining
    .filter(({ kind }) => kind !== 'drop-burn-in')
    .map(({ kind }) => transformLabels[kind].toLowerCase());
  const some = series.length > 1 ? ' of some series' : '';
  return [
    kept.length > 0 && `The forecasts are of "${target}" after ${listed(kept, 4)}, which cannot be undone.`,
    skipped.length > 0 &&
      `Not forecast, having under ${FEWEST_VALUES} values or none close together: ${listed(skipped, 4)}.`,
    reach < request.steps
      ? `The rows${some} are too few to test beyond step ${formatCount(reach)}. Later intervals only extend the growth of the errors.`
      : heldOutRows < FEW_FORECASTS * request.steps &&
        `The held-out rows span under ${FEW_FORECASTS} forecasts of this length, so the errors and intervals are rough.`,
    series.some(({ cutShort }) => cutShort) &&
      `Only the rows after the last break${some} are used, as its length is unknown.`,
    table.timeline.spacing?.kind === 'irregular' &&
      'The times are irregular, so a step is a row, and its time is not known.',
    ...inputs.remarks,
  ].filter((finding) => typeof finding === 'string');
}

export function factsOf({ accuracy, cycles, origins, request }: ForecastResult): Fact[] {
  const lengths = (guesses: boolean): string =>
    listed(
      cycles.filter(({ guessed }) => guessed === guesses).map(({ period }) => formatNumber(period, 4)),
      4,
    );
  return [
    {
      label: 'Held-out RMSE',
      value: formatNumber(accuracy.rmse),
      meaning: `Over steps 1 to ${formatCount(request.steps)} of ${plural(origins, 'forecast')}, each by models fitted to earlier rows alone.`,
    },
    {
      label: 'At step 1',
      value: Number.isNaN(accuracy.rmseByStep[0]) ? 'unknown' : formatNumber(accuracy.rmseByStep[0]),
      meaning: 'The held-out RMSE one row ahead.',
    },
    {
      label: 'Seasons',
      value: `${lengths(false) ? `${lengths(false)} rows` : 'none found'}${lengths(true) && ` (${lengths(true)} tried too)`}`,
      meaning:
        'The cycles that the models may use. One that the rows can neither show nor rule out is tried too.',
    },
  ];
}
