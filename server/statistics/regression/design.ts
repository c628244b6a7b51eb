import type { Span } from '../numerics/span';
import type { Run } from '../series/series';
import { extentOf } from '../numerics/summary';

/** Rows with nothing missing, in time order. */
export interface Design {
  inputs: Float64Array[];
  target: Float64Array;
}

/** A column on the time grid, looked at `lag` positions before the target. */
export interface Term {
  values: Float64Array;
  lag: number;
}

/** The positions at which every term has a value, with no lag reaching out of the run. */
export function completePositions(terms: Term[], runs: Run[]): Int32Array {
  const reach = Math.max(...terms.map(({ lag }) => lag));
  const unusable = new Uint8Array(runs.at(-1)!.end);
  for (const { start, end } of runs) unusable.fill(1, start, Math.min(end, start + reach));
  for (const { values, lag } of terms) {
    for (let t = lag; t < unusable.length; t++) if (values[t - lag] !== values[t - lag]) unusable[t] = 1;
  }
  const positions = new Int32Array(unusable.length);
  let count = 0;
  for (let t = 0; t < unusable.length; t++) if (!unusable[t]) positions[count++] = t;
  return positions.subarray(0, count);
}

/** The term's values at rising positions. Where none is skipped, they share the column's memory. */
export function valuesAt({ values, lag }: Term, positions: Int32Array): Float64Array {
  const first = positions[0];
  const count = positions.length;
  if (positions[count - 1] - first === count - 1) return values.subarray(first - lag, first - lag + count);
  const gathered = new Float64Array(count);
  for (let row = 0; row < count; row++) gathered[row] = values[positions[row] - lag];
  return gathered;
}

export function rowsOf({ inputs, target }: Design, rows: ArrayLike<number>): Design {
  const gather = (values: Float64Array): Float64Array =>
    new Float64Array(rows.length).map((_, i) => values[rows[i]]);
  return { inputs: inputs.map(gather), target: gather(target) };
}

export function firstRows({ inputs, target }: Design, rows: number): Design {
  return { inputs: inputs.map((values) => values.subarray(0, rows)), target: target.subarray(0, rows) };
}

export function countRows(spans: Span[]): number {
  return spans.reduce((sum, { start, end }) => sum + end - start, 0);
}

export function extentOver(values: Float64Array, spans: Span[]): { min: number; max: number } {
  let min = Infinity;
  let max = -Infinity;
  for (const { start, end } of spans) {
    const part = extentOf(values.subarray(start, end));
    min = Math.min(min, part.min);
    max = Math.max(max, part.max);
  }
  return { min, max };
}

/** At most `limit` of the spans' rows, evenly spread. */
export function spreadRows(spans: Span[], limit: number): number[] {
  const stride = Math.max(1, countRows(spans) / limit);
  const rows: number[] = [];
  let passed = 0;
  for (const { start, end } of spans) {
    for (let at; (at = Math.floor(rows.length * stride) - passed) < end - start;) rows.push(start + at);
    passed += end - start;
  }
  return rows;
}
