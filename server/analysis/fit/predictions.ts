import { completePositions, type Term, valuesAt } from '../../regression/design';
import type { Run } from '../../series/series';
import type { Table } from '../../table/table';
import { UserError } from '../../user-error';
import type { FittedModel } from './fitted-model';
import { termsOf } from './specification';

function predictAlong(
  { predictor }: FittedModel,
  terms: Term[],
  runs: Run[],
): { positions: Int32Array; values: Float64Array } {
  const positions = completePositions(terms, runs);
  const values = new Float64Array(positions.length);
  if (positions.length)
    predictor.predict(
      terms.map((term) => valuesAt(term, positions)),
      { start: 0, end: values.length },
      values,
    );
  return { positions, values };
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

/** One prediction a row of another table, NaN where an input is missing. Lags come from that table's own rows. */
export function predictRows(model: FittedModel, other: Table): Float64Array {
  const { inputs } = model.specification;
  const absent = inputs.find(({ column }) => !other.columns.some(({ name }) => name === column));
  if (absent)
    throw new UserError(`${other.files[0].name} has no column "${absent.column}", which the model needs.`);
  const { positions, values } = predictAlong(model, termsOf(other, inputs), other.timeline.runs);
  return inFileOrder(other, positions, values);
}

/** The target `horizon` rows after the last row of a single series, if the last rows are complete. */
export function forecast(model: FittedModel, table: Table): number | null {
  const { inputs, horizon } = model.specification;
  const { start, end, group } = table.timeline.runs.at(-1)!;
  if (horizon === 0 || group > 0) return null;
  const latest = termsOf(table, inputs).map(({ values, lag }) => ({
    values: Float64Array.of(end - 1 + horizon - lag >= start ? values[end - 1 + horizon - lag] : NaN),
    lag: 0,
  }));
  return predictAlong(model, latest, [{ start: 0, end: 1, group }]).values[0] ?? null;
}
