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

function consecutive(positions: Int32Array): boolean {
  for (let row = 1; row < positions.length; row++) if (positions[row] !== positions[0] + row) return false;
  return positions.length > 0;
}

/** The term's values at the positions. Where those are consecutive, they share the column's memory. */
export function valuesAt({ values, lag }: Term, positions: Int32Array): Float64Array {
  const count = positions.length;
  if (consecutive(positions)) return values.subarray(positions[0] - lag, positions[0] - lag + count);
  const gathered = new Float64Array(count);
  for (let row = 0; row < count; row++) gathered[row] = values[positions[row] - lag];
  return gathered;
}

/** A few thousand times the precision of a double: what sums and products of one constant can differ by. */
const ROUNDING = 1e-12;

/** Whether the values differ by no more than rounding. Standardising such noise would make a signal of it. */
export function isConstant(values: Float64Array): boolean {
  const tolerance = ROUNDING * Math.abs(values[0]);
  for (let row = 1; row < values.length; row++)
    if (Math.abs(values[row] - values[0]) > tolerance) return false;
  return true;
}

export function rowsOf({ inputs, target }: Design, rows: ArrayLike<number>): Design {
  const gather = (values: Float64Array): Float64Array =>
    new Float64Array(rows.length).map((_, i) => values[rows[i]]);
  return { inputs: inputs.map(gather), target: gather(target) };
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
  const next = (): number => Math.floor(rows.length * stride);
  let passed = 0;
  for (const { start, end } of spans) {
    while (next() - passed < end - start) rows.push(start + next() - passed);
    passed += end - start;
  }
  return rows;
}
