import type { Note } from './notes';
import type { Fact, TextTable } from './parts';
import type { Plot } from './plot';

export interface Coefficient {
  name: string;
  estimate: number;
  lower: number;
  upper: number;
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

export interface FitReport {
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
  cvRmse: number;
  degreesOfFreedom: number;
  intercept: number | null;
  /** Empty unless the model is linear. */
  coefficients: Coefficient[];
  /** One a row of the file to predict, in its order; null where an input is missing. */
  predictions: (number | null)[] | null;
  summary: string;
  findings: string[];
  facts: Fact[];
  /** Held-out error of each model tried and of the baselines. */
  comparison: { name: string; rmse: number; standardError: number; chosen: boolean }[];
  plots: Plot[];
  assumptions: Assumption[];
  theory: TheorySection[];
  notes: Note[];
}
