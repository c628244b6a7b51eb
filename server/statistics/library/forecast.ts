import { forecastAll, MOST_STEPS } from '../forecast/forecast';
import type { History } from '../forecast/task';
import { checked, type SeriesInput, seriesFrom, type Values } from './input';

export interface ForecastOptions {
  /** How many values to forecast after the last one that is present. */
  steps: number;
  /** The share of outcomes that an interval should hold. 0.95 unless given. */
  level?: number;
  /** The lengths of the seasons, in rows. They are found from the data unless given. */
  periods?: number[];
  /** Inputs that are known ahead. Each is laid out as the values are, and goes on for the steps to forecast. */
  inputs?: SeriesInput[];
  /** Milliseconds since 1970, laid out as an input is. With them the calendar's cycles are tried. */
  times?: SeriesInput;
}

export interface ForecastResult {
  /** `group` is the index of the series, or null for one series. A series of under 8 values has no entries. */
  forecasts: { group: number | null; step: number; value: number; lower: number; upper: number }[];
  /** The seasons that were used, in rows. */
  periods: number[];
  /** Held-out errors, over all steps and by step. Entry 0 is step 1. */
  cvRmse: number;
  rmseByStep: number[];
  /** The same for the last value, and for the value a season earlier. */
  lastValueRmse: number;
  seasonalNaiveRmse: number | null;
}

/** An empty series keeps its place, so that `group` is the caller's index. */
function byGroup(input: SeriesInput): Float64Array[] {
  const several = Array.isArray(input) && typeof input[0] === 'object' && input[0] !== null;
  return (several ? (input as Values[]) : [input]).map((each) => seriesFrom(each).values);
}

/** The next values of one series, or of each series of a panel, with intervals. */
export function forecast(values: SeriesInput, options: ForecastOptions): ForecastResult {
  const steps = checked('steps', options?.steps, 1, MOST_STEPS, 'whole');
  const level = checked('level', options.level ?? 0.95, 0.5, 0.999);
  const periods = options.periods?.map((period) => checked('periods', period, 2, 1e7));
  const inputs = (options.inputs ?? []).map(byGroup);
  const times = options.times && byGroup(options.times);
  const histories = byGroup(values).map((all, group): History => {
    const length = all.findLastIndex((value) => !Number.isNaN(value)) + 1;
    const ahead = (name: string, given: Float64Array[]): Float64Array => {
      const own = given[group]?.subarray(0, length + steps);
      if (own?.length === length + steps && !own.subarray(length).includes(NaN)) return own;
      throw new RangeError(
        `${name} must have a value for each of the ${steps} steps after the last value of a series.`,
      );
    };
    return {
      values: all.subarray(0, length),
      known: inputs.map((input) => ahead('inputs', input)),
      times: times ? ahead('times', times) : null,
    };
  });
  const { paths, cycles, accuracy, lastValue, seasonalNaive } = forecastAll(histories, {
    steps,
    level,
    periods,
  });
  return {
    forecasts: paths.flatMap(
      (path, group) =>
        path?.values.map((value, k) => ({
          group: paths.length > 1 ? group : null,
          step: k + 1,
          value,
          lower: path.lower[k],
          upper: path.upper[k],
        })) ?? [],
    ),
    periods: cycles.map(({ period }) => period),
    cvRmse: accuracy.rmse,
    rmseByStep: accuracy.rmseByStep,
    lastValueRmse: lastValue.rmse,
    seasonalNaiveRmse: seasonalNaive?.rmse ?? null,
  };
}
