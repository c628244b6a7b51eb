import { prepare, type Step } from '../preparation/steps';
import type { Series } from '../series/series';
import { checked, type GroupOptions, seriesFrom, type SeriesInput } from './input';

/** What `mixing` and `columns` both take. */
export interface DependenceOptions extends GroupOptions {
  /** Carried out in order before the analysis. */
  steps?: Step[];
  /** The most that any probability may change when blocks are treated as independent. 0.05 unless given. */
  delta?: number;
  /** How many rows ahead the labels look. It is added to the cross-validation gap. */
  horizon?: number;
  /** Milliseconds since 1970 for each value, laid out as the values are. Seasons are then the calendar's. */
  times?: SeriesInput;
}

interface Settings {
  delta: number;
  horizon: number;
  times: Float64Array | null;
  prepared(values: SeriesInput): Series;
}

export function settingsFrom(options: DependenceOptions): Settings {
  const times = options.times ? seriesFrom(options.times).values : null;
  return {
    delta: checked('delta', options.delta ?? 0.05, 1e-9, 0.5),
    horizon: checked('horizon', options.horizon ?? 0, 0, 1e9, 'whole'),
    times,
    prepared(values) {
      const given = seriesFrom(values, options);
      if (times && times.length !== given.values.length)
        throw new RangeError('There must be one time for each value.');
      return prepare(given, options.steps ?? [], times).series;
    },
  };
}
