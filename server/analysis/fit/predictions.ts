import type { FitReport } from '../../contract/reports/fit';
import type { Note } from '../../contract/reports/notes';
import { formatNumber, listed, plural } from '../../contract/reports/wording';
import { extentOf } from '../../statistics/numerics/survey';
import { reachOf } from '../../statistics/regression/inputs';
import { lastForecast, predict, type Predictions } from '../../statistics/regression/predict';
import { columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import { timesAfter, timeText } from '../later-times';
import { notesOnPredicting } from '../prediction';
import { rowAtPosition } from '../row-table';
import { checkAlike } from './file-to-predict';
import { dataOf, type FittedModel } from './fitted-model';

/** Values at positions on the timeline, put back in the file's row order. */
export function inFileOrder(table: Table, positions: Int32Array, values: Float64Array): Float64Array {
  const ordered = new Float64Array(table.rows).fill(NaN);
  for (let k = 0; k < positions.length; k++) ordered[rowAtPosition(table, positions[k])] = values[k];
  return ordered;
}

export interface Prediction {
  /** One a row, in file order; NaN where an input is missing. */
  values: Float64Array;
  notes: Note[];
}

/** The model knows nothing of a category that it was not fitted to. */
function unseenCategories(fitted: Table, other: Table, columns: string[]): string[] {
  return columns.flatMap((name) => {
    const known = new Set(columnNamed(fitted, name).levels);
    const unseen = (known.size ? (columnNamed(other, name).levels ?? []) : []).filter(
      (level) => !known.has(level),
    );
    const names = listed(
      unseen.map((level) => `"${level}"`),
      3,
    );
    if (unseen.length === 0) return [];
    return `"${name}" holds ${names}, which the fitted rows did not. It is predicted as "${[...known][0]}" is.`;
  });
}

/** An input is extrapolated once it is this share of its fitted range beyond it. */
const WELL_BEYOND = 0.1;

function extrapolated({ problem, specification, constant }: FittedModel, { inputs }: Predictions): string[] {
  return specification.inputs.flatMap(({ name }, j) => {
    const [seen, asked] = [problem.design.inputs[j], inputs[j]].map(extentOf);
    const slack = WELL_BEYOND * (seen.max - seen.min);
    return !constant[j] && (asked.min < seen.min - slack || asked.max > seen.max + slack) ? `"${name}"` : [];
  });
}

const BEYOND_THE_DATA = {
  linear: 'the line is carried on',
  spline: 'the spline goes on straight',
  kernel: 'a kernel model falls back towards the mean',
};

/** Predicts the rows of another table. Lags come from that table's own rows. */
export function predictRows(model: FittedModel, fitted: Table, other: Table): Prediction {
  checkAlike(model, fitted, other);
  const predictions = predict(model, dataOf(other, model.choices, model.pace));
  const { positions, values, clipped } = predictions;
  const looksBack = reachOf(model.specification) > 0;
  const lacking = other.rows - positions.length;
  const outside = extrapolated(model, predictions);
  const lostGroup = fitted.timeline.groupColumns.find((name) => !other.timeline.groupColumns.includes(name));
  const findings = [
    clipped > 0 &&
      `Clipped to within L = ${formatNumber(model.problem.clip!)} of 0: ${plural(clipped, 'prediction')}.`,
    lacking > 0 &&
      `There is no prediction for ${plural(lacking, 'row')}, where an input is missing${looksBack ? ' or its lags reach back before the first row' : ''}.`,
    outside.length > 0 &&
      `Some rows are well beyond the fitted range of ${listed(outside, 3)}. There ${BEYOND_THE_DATA[model.validation.space.model]}, and the held-out error does not apply.`,
    looksBack &&
      lostGroup !== undefined &&
      `There is no column "${lostGroup}", so the lags take the rows as one series.`,
  ].filter((message) => typeof message === 'string');
  return {
    values: inFileOrder(other, positions, values),
    notes: notesOnPredicting(other, [...unseenCategories(fitted, other, model.choices.columns), ...findings]),
  };
}

/** The target `horizon` rows after the last complete row of a single series. */
export function forecastOf(model: FittedModel, table: Table): FitReport['forecast'] {
  const { horizon } = model.specification;
  if (horizon === 0 || table.timeline.runs.at(-1)!.group > 0) return null;
  const { positions, values } = lastForecast(model, model.data);
  if (values.length === 0) return null;
  const time = timesAfter(table, positions[0] - horizon, horizon)?.at(-1);
  return { time: time === undefined ? null : timeText(table, time), value: values[0] };
}
