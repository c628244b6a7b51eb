import { completePositions, type Term, valuesAt } from '../../statistics/regression/design';
import type { Note } from '../../contract/reports/notes';
import { formatNumber, listed, plural } from '../../contract/reports/wording';
import type { Run } from '../../statistics/series/series';
import { columnNamed } from '../../table/series-of';
import type { Table } from '../../table/table';
import { UserError } from '../../contract/user-error';
import type { FittedModel } from './fitted-model';
import { termsOf } from './specification';

function predictAlong(
  { predictor }: FittedModel,
  terms: Term[],
  runs: Run[],
): { positions: Int32Array; values: Float64Array; clipped: number } {
  const positions = completePositions(terms, runs);
  const values = new Float64Array(positions.length);
  if (positions.length === 0) return { positions, values, clipped: 0 };
  const inputs = terms.map((term) => valuesAt(term, positions));
  return { positions, values, clipped: predictor.predict(inputs, { start: 0, end: values.length }, values) };
}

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

/** Predicts the rows of another table. Lags come from that table's own rows. */
export function predictRows(model: FittedModel, fitted: Table, other: Table): Prediction {
  const { inputs, columns } = model.specification;
  const absent = inputs.find(({ column }) => !other.columns.some(({ name }) => name === column));
  if (absent)
    throw new UserError(`${other.files[0].name} has no column "${absent.column}", which the model needs.`);
  const { positions, values, clipped } = predictAlong(model, termsOf(other, inputs), other.timeline.runs);
  const { mean, limit } = model.predictor;
  const lacking = other.rows - positions.length;
  const findings = [
    clipped > 0 &&
      `${plural(clipped, 'prediction')} fell outside ${formatNumber(mean - limit)} to ${formatNumber(mean + limit)}, the reach of the fitted target, and ${clipped > 1 ? 'were' : 'was'} clipped to it.`,
    lacking > 0 &&
      `There is no prediction for ${plural(lacking, 'row')}, where an input is missing${inputs.some(({ lag }) => lag) ? ' or its lags reach back before the first row' : ''}.`,
  ].filter((message) => typeof message === 'string');
  const notes = [
    ...other.notes,
    ...unseenCategories(fitted, other, columns),
    ...findings.map((message) => ({ message })),
  ];
  return {
    values: inFileOrder(other, positions, values),
    notes: notes.map(({ message }) => ({ message: `In the file to predict: ${message}` })),
  };
}

export interface Forecast {
  value: number;
  clipped: boolean;
}

/** The target `horizon` rows after the last row of a single series, if the last rows are complete. */
export function forecast(model: FittedModel, table: Table): Forecast | null {
  const { inputs, horizon } = model.specification;
  const { start, end, group } = table.timeline.runs.at(-1)!;
  if (horizon === 0 || group > 0) return null;
  const latest = termsOf(table, inputs).map(({ values, lag }) => ({
    values: Float64Array.of(end - 1 + horizon - lag >= start ? values[end - 1 + horizon - lag] : NaN),
    lag: 0,
  }));
  const { values, clipped } = predictAlong(model, latest, [{ start: 0, end: 1, group }]);
  return values.length ? { value: values[0], clipped: clipped > 0 } : null;
}
