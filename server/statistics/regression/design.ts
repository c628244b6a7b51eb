import type { Span } from '../numerics/span';
import { extentOf, directions } from '../numerics/survey';
import type { Run } from '../series/series';

/** Rows with nothing missing, in time order. */
export interface Design {
  inputs: Float64Array[];
  target: Float64Array;
  /** Where some inputs are lags of others: the inputs and last the target on the time grid, and each row's place there. */
  onGrid?: { terms: Term[]; positions: Int32Array };
}

/** A column on the time grid, looked at `lag` positions before the target. */
export interface Term {
  values: Float64Array;
  lag: number;
}

/** Neighbouring terms that are consecutive lags of one column, taken together. */
export function lagRuns(terms: Term[]): { values: Float64Array; lags: Span }[] {
  const runs: ReturnType<typeof lagRuns> = [];
  for (const { values, lag } of terms) {
    const last = runs.at(-1);
    if (last?.values === values && last.lags.end === lag) last.lags.end++;
    else runs.push({ values, lags: { start: lag, end: lag + 1 } });
  }
  return runs;
}

/** The positions at which every term has a value, with no lag reaching out of the run. */
export function completePositions(terms: Term[], runs: Run[]): Int32Array {
  const reach = Math.max(...terms.map(({ lag }) => lag));
  const unusable = new Uint8Array(runs.at(-1)!.end);
  for (const { start, end } of runs) unusable.fill(1, start, Math.min(end, start + reach));
  for (const { values, lags } of lagRuns(terms))
    for (let t = 0; t < values.length; t++)
      if (values[t] !== values[t]) unusable.fill(1, t + lags.start, t + lags.end);
  const positions = new Int32Array(unusable.length);
  let count = 0;
  for (let t = 0; t < unusable.length; t++) if (!unusable[t]) positions[count++] = t;
  return positions.subarray(0, count);
}

/** The positions, in their order, as spans of consecutive ones. */
export function spansOf(positions: Int32Array): Span[] {
  const spans: Span[] = [];
  for (let first = 0, row = 1; row <= positions.length; row++) {
    if (row < positions.length && positions[row] === positions[row - 1] + 1) continue;
    spans.push({ start: positions[first], end: positions[row - 1] + 1 });
    first = row;
  }
  return spans;
}

function gathered(values: Float64Array, rows: Int32Array, lag: number): Float64Array {
  const taken = new Float64Array(rows.length);
  for (let k = 0; k < rows.length; k++) taken[k] = values[rows[k] - lag];
  return taken;
}

/** Each term's values at the positions. Where those are consecutive, they share the column's memory. */
export function valuesAt(terms: Term[], positions: Int32Array): Float64Array[] {
  const first = positions[0];
  let inARow = 0;
  while (inARow < positions.length && positions[inARow] === first + inARow) inARow++;
  return terms.map(({ values, lag }) =>
    inARow > 0 && inARow === positions.length
      ? values.subarray(first - lag, first - lag + inARow)
      : gathered(values, positions, lag),
  );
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

/** The share of an input's moves that may go against time's, as where one series ends and the next begins. */
const MOST_BACKWARDS = 0.01;

/** Whether an input only ever moves one way, as time does. */
export function isTimeLike(values: Float64Array): boolean {
  // Most inputs have turned too often well before their end.
  const early = directions(values.subarray(0, Math.ceil(4 * MOST_BACKWARDS * values.length)));
  if (Math.min(early.rises, early.falls) > MOST_BACKWARDS * values.length) return false;
  const { rises, falls } = directions(values);
  return Math.min(rises, falls) <= MOST_BACKWARDS * (rises + falls);
}

export function rowsOf({ inputs, target }: Design, rows: ArrayLike<number>): Design {
  const indices = Int32Array.from(rows);
  return {
    inputs: inputs.map((values) => gathered(values, indices, 0)),
    target: gathered(target, indices, 0),
  };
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

const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** Numbers from 0 to 1 that spread evenly and keep step with no cycle. */
export const scattered = (k: number): number => k * GOLDEN_RATIO - Math.floor(k * GOLDEN_RATIO);
