import { summarise } from '../numerics/summary';
import type { TransformName } from '../options/mixing';
import { formatNumber, plural } from '../reports/wording';
import { UserError } from '../user-error';
import { groupSpans, type Series } from './series';
import { withoutLine, withoutSeason } from './detrend';

/** Asked only by the transforms that need them, since finding them takes an analysis. */
export interface TransformSettings {
  period(): number;
  burnIn(): number;
}

export interface Transformed {
  values: Float64Array;
  note?: string;
}

/** Keeps 30 bits (Veltkamp's split), so that equal changes stay equal: 0.3 − 0.2 is not 0.2 − 0.1 in binary. */
function withoutRoundingError(value: number): number {
  const spread = value * (2 ** 23 + 1);
  return spread - (spread - value);
}

/** The first value of a run has nothing before it, and becomes missing. */
function changes({ values, runs }: Series, change: (now: number, before: number) => number): Float64Array {
  const result = new Float64Array(values.length).fill(NaN);
  for (const { start, end } of runs) {
    for (let t = start + 1; t < end; t++) result[t] = withoutRoundingError(change(values[t], values[t - 1]));
  }
  return result;
}

export function differences(series: Series): Float64Array {
  return changes(series, (now, before) => now - before);
}

function logReturns(series: Series): Transformed {
  const unusable = series.values.reduce((count, value) => count + Number(value <= 0), 0);
  if (unusable > 0.1 * summarise(series.values).count) {
    throw new UserError(
      `Log returns need positive values, and ${plural(unusable, 'value')} are not. Use difference.`,
    );
  }
  return {
    values: changes(series, (now, before) => (now > 0 && before > 0 ? Math.log(now / before) : NaN)),
    note: unusable ? `No log return was taken at ${plural(unusable, 'value')} of zero or less.` : undefined,
  };
}

function eachOf(
  series: Series,
  spans: Series['runs'],
  change: (values: Float64Array) => Float64Array,
): Float64Array {
  const result = new Float64Array(series.values.length);
  for (const { start, end } of spans) result.set(change(series.values.subarray(start, end)), start);
  return result;
}

const transforms: Record<TransformName, (series: Series, settings: TransformSettings) => Transformed> = {
  none: ({ values }) => ({ values }),
  difference: (series) => ({ values: differences(series) }),
  'log-return': logReturns,
  detrend: (series) => ({ values: eachOf(series, groupSpans(series), withoutLine) }),
  deseason(series, settings) {
    const period = settings.period();
    // The phase is unknown after a long hole, so each run has its own season; under two cycles cannot show one.
    const remove = (values: Float64Array): Float64Array =>
      values.length < 2 * period ? values.map(() => NaN) : withoutSeason(values, period);
    return {
      values: eachOf(series, series.runs, remove),
      note: `A season of ${formatNumber(period, 4)} rows was removed.`,
    };
  },
  'drop-burn-in'(series, settings) {
    const rows = settings.burnIn();
    return {
      values: eachOf(series, groupSpans(series), (values) => values.slice().fill(NaN, 0, rows)),
      note: rows ? `The burn-in that was dropped is ${plural(rows, 'row')} long.` : 'No burn-in was found.',
    };
  },
  abs: ({ values }) => ({ values: values.map(Math.abs) }),
  square: ({ values }) => ({ values: values.map((value) => value * value) }),
};

export function applyTransform(
  series: Series,
  name: TransformName,
  settings: TransformSettings,
): Transformed {
  if (series.levels && name !== 'drop-burn-in' && name !== 'none') {
    throw new UserError(`The transform "${name}" needs numbers, and this column holds categories.`);
  }
  return transforms[name](series, settings);
}
