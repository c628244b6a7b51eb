import type { CalendarName } from '../structure/structure';

/** One series to forecast, from its first value to its last. */
export interface History {
  /** NaN is missing. */
  values: Float64Array;
  /** Inputs that are known ahead. They go on for the steps to forecast. */
  known: Float64Array[];
  /** In milliseconds, and going on for the steps to forecast. */
  times: Float64Array | null;
}

export interface Cycle {
  /** In rows. */
  period: number;
  /** The period in whole rows, if lags keep step with it. */
  lag: number | null;
  /** Set where the phase is read from the dates, as holidays or uneven months would shift a count of rows. */
  calendar?: CalendarName;
  /** The series is too short to show it, so it is only tried. */
  guessed?: boolean;
}

/** What is asked. Whatever is left out is chosen by validation. */
export interface Request {
  steps: number;
  /** The share of outcomes that an interval should hold. */
  level: number;
  /** In rows. They are found from the data unless given. */
  periods?: number[];
  log?: boolean;
  difference?: boolean;
  trend?: boolean;
  /** Just this many of the latest values are inputs. */
  lags?: number;
  /** Earlier values of each known input that are inputs too. */
  inputLags?: number;
  lambda?: number;
  progress?(fraction?: number): void;
}

export interface Task extends Request {
  /** Shortest first. */
  cycles: Cycle[];
}
