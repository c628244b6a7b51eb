import type { Coefficient as Slope } from '../../statistics/regression/coefficients';
import type { FoldLayout } from './block-sizes';
import type { ForecastFields } from './forecast';
import type { Note } from './notes';
import type { Fact, TextTable } from './parts';
import type { Plot } from './plot';

export interface Coefficient extends Slope {
  /** For a date: the unit of time that the slope is per, and the date from which it counts. */
  unit?: string;
  origin?: string;
}

export interface Importance {
  name: string;
  /** The share by which the held-out error grows when this input is shuffled. */
  importance: number;
  /** For the kernel model: its length along this input, in standard deviations. Null where it is ignored. */
  length?: number | null;
}

export interface Assumption {
  id: 'A1' | 'A2' | 'A3' | 'A4';
  name: string;
  status: 'supported' | 'doubtful' | 'not checkable';
  evidence: string;
}

export interface TheorySection {
  title: string;
  sentence: string;
  vacuous: boolean;
  table?: TextTable;
}

export interface FitReport extends ForecastFields {
  target: string;
  /** The input columns and target lags in effect, given or defaulted. */
  inputs: string[];
  lags: number;
  horizon: number;
  n: number;
  droppedRows: number;
  model: 'linear' | 'spline' | 'kernel';
  lambda: number;
  gap: number;
  folds: FoldLayout;
  cvRmse: number;
  degreesOfFreedom: number;
  intercept: number | null;
  /** Empty unless the model is linear. */
  coefficients: Coefficient[];
  /** The penalty has moved some coefficient well away from its least-squares value. */
  shrunk: boolean;
  /** Most important first. Empty for one input, and for very many. */
  importances: Importance[];
  /** The target `horizon` rows after the last complete row of a single series. `time` is null without a time column. */
  forecast: { time: string | null; value: number } | null;
  /** One a row of the file to predict, in its order; null where an input is missing. */
  predictions: (number | null)[] | null;
  summary: string;
  findings: string[];
  facts: Fact[];
  /** Further figures, which the panel keeps folded. */
  details: Fact[];
  /** Held-out error of each model tried and of the baselines. */
  comparison: { name: string; rmse: number; standardError: number; chosen: boolean }[];
  plots: Plot[];
  /** How the prediction changes with each important input of a kernel model. */
  effects: Plot[];
  assumptions: Assumption[];
  theory: TheorySection[];
  notes: Note[];
}
