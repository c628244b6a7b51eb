import { DataError } from '../data-error';
import { burnInOf } from '../mixing/verdict/burn-in';
import { countPresent, type Series } from '../series/series';
import { deseasoned, periodToRemove } from './deseason';
import { afterBurnIn, detrended, differences, logReturns } from './transforms';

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

function carryOut(
  series: Series,
  step: Step,
  times: Float64Array | null,
): { values: Float64Array; applied: AppliedStep } {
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
      const { period = periodToRemove(series, times) } = step;
      const values = deseasoned(series, period, times);
      const undefinedAt = countPresent(series) - countPresent({ ...series, values });
      return { values, applied: { ...step, period, ...(undefinedAt > 0 && { undefinedAt }) } };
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

/** Carries the steps out in order. Each finds its open parameters in what the earlier ones left, and in the `times` at each position. */
export function prepare(given: Series, steps: Step[], times: Float64Array | null = null): Prepared {
  if (countPresent(given) === 0) throw new DataError('There are no values: every row is missing.');
  let series = given;
  const applied: AppliedStep[] = [];
  for (const step of steps) {
    const result = carryOut(series, step, times);
    series = { ...series, values: result.values };
    applied.push(result.applied);
    if (countPresent(series) === 0) throw new DataError(`No value is left after ${step.kind}.`, 'transforms');
  }
  return { series, steps: applied };
}
