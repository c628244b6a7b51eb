// Terms that are known for any row without the series: harmonics, a line, and inputs that are known ahead.
import { range } from 'd3-array';
import { weightedSum } from '../numerics/dense';
import type { Span } from '../numerics/span';
import { summarise } from '../numerics/summary';
import { CHUNK, withDenseMoments } from '../regression/dense-moments';
import { countRows } from '../regression/design';
import { minus } from '../series/arithmetic';
import { withoutHoles } from '../series/holes';
import { calendarPhase } from '../structure/calendar';
import { lessEarlier } from './smoothers';
import { presentSpans, splitAfter } from './spans';
import type { Cycle, History, Request } from './task';
import { type SplitMoments, splitMoments, tunedRidge } from './tuned-ridge';

const MOST_HARMONICS = 12;
/** The errors' correlation need only be rough, so it comes from a light fit to the latest rows. */
const ROUGH_FIT = { rows: 384, lambda: 1e-4 };
/** So large beside the other terms that the penalty hardly holds a line back. */
const TREND_SIZE = 100;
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
  return new Float64Array(length).map((_, t) => (TREND_SIZE * t) / length);
}

/** The moments of x(t) − ρ·x(t − 1) of each column, the last of which is the target. */
function quasiDifferenced(columns: Float64Array[], rows: Span[], rho: number): SplitMoments {
  // Without a ρ, the row before may be a hole.
  const back = rho ? 1 : 0;
  const first = rows[0].start - back;
  const length = rows.at(-1)!.end - first;
  return withDenseMoments(columns.length - 1, [columns.length * length], (momentsOf, loops, [table]) => {
    columns.forEach((values, j) => table.set(values.subarray(first, first + length), j * length));
    const write = (parts: Span[], into: Float64Array): void => {
      let out = into.byteOffset;
      for (const { start, end } of parts) {
        for (let j = 0; j < columns.length; j++) {
          const now = table.byteOffset + 8 * (j * length + start - first);
          loops.plusScaled(out + 8 * j * CHUNK, now, now - 8 * back, -rho, end - start);
        }
        out += 8 * (end - start);
      }
    };
    return splitMoments(rows, (spans) => momentsOf(spans, write));
  });
}

function lagOneCorrelation(values: Float64Array): number {
  const { sd } = summarise(values);
  const changes = summarise(lessEarlier(values, values, 1).subarray(1));
  return sd > 0 ? Math.max(0, 1 - (changes.sd / sd) ** 2 / 2) : 0;
}

/**
 * The weight of each term in the rows before `end`. The errors' autocorrelation is taken out (Cochrane and Orcutt),
 * or a wandering level would be put down to whichever term wanders alike. Null if the rows are too few.
 */
export function weightsOfTerms(
  terms: Float64Array[],
  target: Float64Array,
  end: number,
): Float64Array | null {
  const columns = [...terms, target];
  const complete = presentSpans(target, 0, end);
  const pairs = presentSpans(target, 1, end, 1);
  if (pairs.length === 0) return null;
  const [, latest] = splitAfter(complete, countRows(complete) - ROUGH_FIT.rows);
  const rough = tunedRidge('norm', [quasiDifferenced(columns, latest, 0)], ROUGH_FIT.lambda);
  if (!rough) return null;
  const { start } = latest[0];
  const errors = minus(
    target.subarray(start, end),
    weightedSum(terms, rough.solution.weights, { start, end }),
  );
  const rho = lagOneCorrelation(withoutHoles(errors));
  return tunedRidge('norm', [quasiDifferenced(columns, pairs, rho)])?.solution.weights ?? null;
}
