import { median } from 'd3-array';
import type { FitReport } from '../../contract/reports/fit';
import type { Note } from '../../contract/reports/notes';
import { formatDuration, formatNumber, listed, plural } from '../../contract/reports/wording';
import { UserError } from '../../contract/user-error';
import { extentOf } from '../../statistics/numerics/summary';
import { reachOf } from '../../statistics/regression/inputs';
import { lastForecast, predict, type Predictions } from '../../statistics/regression/regress';
import { columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import { timeAxisOf } from '../clock';
import { timesAfter, timeText } from '../later-times';
import { dataOf, type FittedModel } from './fitted-model';

/** Values at positions on the timeline, put back in the file's row order. */
export function inFileOrder(
  { rows, timeline: { rowAt } }: Table,
  positions: Int32Array,
  values: Float64Array,
): Float64Array {
  const ordered = new Float64Array(rows).fill(NaN);
  positions.forEach((position, k) => (ordered[rowAt ? rowAt[position] : position] = values[k]));
  return ordered;
}

export interface Prediction {
  /** One a row, in file order; NaN where an input is missing. */
  values: Float64Array;
  notes: Note[];
}

/** The model knows nothing of a category that it was not fitted to. */
function unseenCategories(fitted: Table, other: Table, columns: string[]): Note[] {
  return columns.flatMap((name) => {
    const known = new Set(columnNamed(fitted, name).levels);
    const unseen = (known.size ? (columnNamed(other, name).levels ?? []) : []).filter(
      (level) => !known.has(level),
    );
    const names = listed(
      unseen.map((level) => `"${level}"`),
      3,
    );
    return unseen.length
      ? [
          {
            message: `"${name}" holds ${names}, which the fitted rows did not. It is predicted as "${[...known][0]}" is.`,
          },
        ]
      : [];
  });
}

const STEPS_SAMPLED = 2000;
/** Months differ in length by a tenth, so steps count as the same within this factor. */
const SAME_STEP = 1.25;

/** The usual time from one row of a series to the next. */
function usualStep(table: Table): number | undefined {
  const times = timeAxisOf(table);
  if (!times) return undefined;
  const steps: number[] = [];
  for (const { start, end } of table.timeline.runs) {
    const known = times
      .subarray(start, Math.min(end, start + STEPS_SAMPLED))
      .filter((time) => !Number.isNaN(time));
    for (let k = 1; k < known.length && steps.length < STEPS_SAMPLED; k++)
      steps.push(known[k] - known[k - 1]);
  }
  return median(steps.filter((step) => step > 0));
}

/** A lag counts rows, so it means something else where the rows are another time apart. */
function checkTimeStep(fitted: Table, other: Table): void {
  const [own, others] = [fitted, other].map(usualStep);
  if (!own || !others || fitted.timeline.spacing?.kind === 'irregular') return;
  if (Math.max(own / others, others / own) <= SAME_STEP) return;
  const apart = (step: number): string =>
    fitted.timeline.times ? formatDuration(step, { amount: 1, unit: 'millisecond' }) : formatNumber(step);
  throw new UserError(
    `The rows of ${other.files[0].name} are ${apart(others)} apart, and the model's lags are for rows ${apart(own)} apart.`,
    { options: ['predict'] },
  );
}

/** Refuses a file that lacks what the model needs, or whose rows it would misread. */
function checkAlike({ specification, choices, pace }: FittedModel, fitted: Table, other: Table): void {
  const { inputs, preparation, targetName } = specification;
  const { name } = other.files[0];
  const uses = (...sources: string[]): boolean => inputs.some(({ source }) => sources.includes(source));
  const usesTarget = uses('past', 'response') || preparation.changes.length > 0;
  const absent = [...choices.columns, ...(usesTarget ? [targetName] : [])].find(
    (column) => !other.columns.some((each) => each.name === column),
  );
  if (absent)
    throw new UserError(`${name} has no column "${absent}", which the model needs.`, {
      options: ['predict'],
    });
  const axis = choices.variables.find(({ column }) => column === null);
  const placed = uses('trend', 'season')
    ? pace && timeAxisOf(other)
    : !axis || (axis.time && other.timeline.times);
  if (!placed)
    throw new UserError(
      `The model follows the time, and the rows of ${name} cannot be placed in it. Both files need a time column with a steady step.`,
      { options: ['predict'] },
    );
  if (reachOf(specification) > 0) checkTimeStep(fitted, other);
}

/** The inputs that some predicted row takes over a tenth of their range beyond what was fitted. */
function extrapolated({ problem, specification, constant }: FittedModel, { inputs }: Predictions): string[] {
  return specification.inputs.flatMap(({ name }, j) => {
    const [seen, asked] = [problem.design.inputs[j], inputs[j]].map(extentOf);
    const slack = (seen.max - seen.min) / 10;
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
  const notes = [
    ...other.notes,
    ...unseenCategories(fitted, other, model.choices.columns),
    ...findings.map((message) => ({ message })),
  ];
  return {
    values: inFileOrder(other, positions, values),
    notes: notes.map(({ message }) => ({ message: `In the file to predict: ${message}` })),
  };
}

/** The target `horizon` rows after the last complete row of a single series. */
export function forecast(model: FittedModel, table: Table): FitReport['forecast'] {
  const { horizon } = model.specification;
  if (horizon === 0 || table.timeline.runs.at(-1)!.group > 0) return null;
  const { positions, values } = lastForecast(model, model.data);
  if (values.length === 0) return null;
  const time = timesAfter(table, positions[0] - horizon, horizon)?.at(-1);
  return { time: time === undefined ? null : timeText(table, time), value: values[0] };
}
