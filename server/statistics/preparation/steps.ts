import { DataError } from '../data-error';
import { estimateMixing } from '../mixing/estimate';
import { burnInOf } from '../mixing/verdict/burn-in';
import { countPresent, type Series } from '../series/series';
import { afterBurnIn, deseasoned, detrended, differences, logReturns } from './transforms';

/** One step of preparation. A parameter that is left out is found from the data. */
export type Step =
  | { kind: 'difference' | 'log-return' | 'detrend' | 'abs' | 'square' }
  | { kind: 'deseason'; period?: number }
  | { kind: 'drop-burn-in'; rows?: number };

/** A step as it was carried out, with every parameter known. */
export type AppliedStep = Required<Step> & {
  /** Values at which it is undefined, and which became missing. */
  undefinedAt?: number;
};

export interface Prepared {
  series: Series;
  steps: AppliedStep[];
}

/** A trend can hide a season, so the differences are searched too. */
function periodOf(series: Series): number {
  const period =
    estimateMixing(series).season ?? estimateMixing({ ...series, values: differences(series) }).season;
  if (period) return period;
  throw new DataError('No season was found. Give its length in rows.', 'periods');
}

function carryOut(series: Series, step: Step): { values: Float64Array; applied: AppliedStep } {
  if (series.levels && step.kind !== 'drop-burn-in')
    throw new DataError(`The transform "${step.kind}" needs numbers, not categories.`, 'transforms');
  switch (step.kind) {
    case 'difference':
      return { values: differences(series), applied: step };
    case 'log-return': {
      const { values, notPositive } = logReturns(series);
      return { values, applied: { ...step, undefinedAt: notPositive } };
    }
    case 'detrend':
      return { values: detrended(series), applied: step };
    case 'deseason': {
      const { period = periodOf(series) } = step;
      return { values: deseasoned(series, period), applied: { ...step, period } };
    }
    case 'drop-burn-in': {
      const { rows = burnInOf(series) } = step;
      return { values: afterBurnIn(series, rows), applied: { ...step, rows } };
    }
    case 'abs':
      return { values: series.values.map(Math.abs), applied: step };
    case 'square':
      return { values: series.values.map((value) => value * value), applied: step };
  }
}

/** Carries the steps out in order. Each finds its open parameters in what the earlier ones left. */
export function prepare(given: Series, steps: Step[]): Prepared {
  if (countPresent(given) === 0) throw new DataError('There are no values: every row is missing.');
  let series = given;
  const applied: AppliedStep[] = [];
  for (const step of steps) {
    const result = carryOut(series, step);
    series = { ...series, values: result.values };
    applied.push(result.applied);
    if (countPresent(series) === 0) throw new DataError(`No value is left after ${step.kind}.`, 'transforms');
  }
  return { series, steps: applied };
}
