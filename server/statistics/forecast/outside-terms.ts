import { range } from 'd3-array';
import { summarise } from '../numerics/summary';
import { CHUNK } from '../regression/spaces/dense-moments';
import { calendarPhase } from '../structure/calendar';
import { fittedValues, gather, positionsWhere, type Rows, solveRidge, splitMoments } from './least-squares';
import type { Cycle, History, Request } from './task';

const MOST_HARMONICS = 12;
/** The errors' correlation need only be rough, so it comes from a light fit to the latest rows. */
const ROWS_FOR_CORRELATION = 384;
const INPUT_LAGS = { most: 8, rowsEach: 25 };
/** A lagged input and a guessed cycle are smaller than the other terms, so the penalty holds them back more. */
const DOUBTFUL_SIZE = 0.3;

/** Sines and cosines. The higher ones are smaller, so that one penalty on all weights smooths the cycle. */
export function harmonicTerms(
  { period, calendar, guessed }: Cycle,
  { times }: History,
  length: number,
): Float64Array[] {
  const orders = Math.min(MOST_HARMONICS, Math.round(period / 2));
  const size = guessed ? DOUBTFUL_SIZE : 1;
  const terms = range(2 * orders).map(() => new Float64Array(length));
  for (let t = 0; t < length; t++) {
    const angle = 2 * Math.PI * (calendar && times ? calendarPhase(calendar, times[t]) : t / period);
    const firstSine = Math.sin(angle);
    const firstCosine = Math.cos(angle);
    for (let order = 1, sine = firstSine, cosine = firstCosine; order <= orders; order++) {
      terms[2 * order - 2][t] = (size * sine) / order;
      terms[2 * order - 1][t] = (size * cosine) / order;
      const nextSine = sine * firstCosine + cosine * firstSine;
      cosine = cosine * firstCosine - sine * firstSine;
      sine = nextSine;
    }
  }
  return terms;
}

/** Each known input, standardised, with its latest values: an effect may come late. */
export function inputTerms({ known, values }: History, { inputLags }: Request): Float64Array[] {
  const lags =
    inputLags ?? Math.min(INPUT_LAGS.most, Math.floor(values.length / INPUT_LAGS.rowsEach / known.length));
  return known.flatMap((input) => {
    const { mean, sd } = summarise(input.subarray(0, values.length));
    return range(lags + 1).map((lag) => {
      const size = sd > 0 ? (lag ? DOUBTFUL_SIZE : 1) / sd : 0;
      return input.map((_, t) => (input[Math.max(0, t - lag)] - mean) * size);
    });
  });
}

export function trendTerm(length: number): Float64Array {
  return new Float64Array(length).map((_, t) => (100 * t) / length);
}

function subtractEarlier(
  values: Float64Array,
  rows: Int32Array,
  rho: number,
  into: Float64Array,
  offset: number,
): void {
  for (let row = 0; row < rows.length; row++) into[offset + row] -= rho * values[rows[row] - 1];
}

/** x(t) − ρ·x(t − 1) of each term, and last of the target. */
function quasiDifferences(columns: Float64Array[], positions: Int32Array, rho: number): Rows {
  return {
    count: positions.length,
    size: columns.length - 1,
    write(first, count, into) {
      const rows = positions.subarray(first, first + count);
      columns.forEach((values, j) => {
        gather(values, rows, 0, into, j * CHUNK);
        if (rho) subtractEarlier(values, rows, rho, into, j * CHUNK);
      });
    },
  };
}

function lagOneCorrelation(values: Float64Array): number {
  const { sd } = summarise(values);
  const changes = summarise(values.subarray(1).map((value, t) => value - values[t]));
  return sd > 0 ? Math.max(0, 1 - (changes.sd / sd) ** 2 / 2) : 0;
}

/**
 * The part of a series that the `removed` terms account for, at every position that they reach. It is fitted to the
 * rows before `end`, beside the `others`, and with the errors' autocorrelation taken out (Cochrane and Orcutt), or a
 * wandering level would be put down to whichever term wanders alike. Null if the rows are too few.
 */
export function effectOf(
  removed: Float64Array[],
  others: Float64Array[],
  target: Float64Array,
  end: number,
): Float64Array | null {
  const columns = [...removed, ...others, target];
  const complete = new Uint8Array(end).fill(1);
  for (const values of columns) for (let t = 0; t < end; t++) if (values[t] !== values[t]) complete[t] = 0;
  const singles = positionsWhere(0, end, (t) => complete[t] === 1).subarray(-ROWS_FOR_CORRELATION);
  const rows = quasiDifferences(columns, singles, 0);
  const rough = solveRidge('norm', [splitMoments(rows)], 1e-4);
  if (!rough) return null;
  const rho = lagOneCorrelation(
    fittedValues(rows, rough.solution).map((fitted, row) => target[singles[row]] - fitted),
  );
  const pairs = positionsWhere(1, end, (t) => complete[t] + complete[t - 1] === 2);
  const solved = solveRidge('norm', [splitMoments(quasiDifferences(columns, pairs, rho))]);
  if (!solved) return null;
  const effect = new Float64Array(removed[0].length);
  for (const [j, values] of removed.entries()) {
    const weight = solved.solution.weights[j];
    // A missing input counts as its mean.
    for (let t = 0; t < effect.length; t++) effect[t] += weight * (values[t] || 0);
  }
  return effect;
}
