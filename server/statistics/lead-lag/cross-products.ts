import { max } from 'd3-array';
import { dot, withDenseArrays } from '../numerics/dense';
import type { DatedSeries } from '../series/panel';
import type { Run } from '../series/series';

/** Of the products of one column's earlier values with another's later ones. Entry 0 of each is for lag 1. */
export interface CrossProducts {
  totals: Float64Array;
  /** In a panel, the products of one date count as one where that gives more. */
  squares: Float64Array;
  /** How many products are not 0, which stands for an unknown value. */
  pairs: Float64Array;
}

/** Σ earlier(t − lag)·later(t) within the runs, for lags from 1. */
function laggedSums(earlier: Float64Array, later: Float64Array, runs: Run[], lags: number): Float64Array {
  const totals = new Float64Array(lags);
  withDenseArrays([lags + earlier.length, later.length, lags], (loops, [padded, own, sums]) => {
    for (const { start, end } of runs) {
      padded.set(earlier.subarray(start, end), lags);
      own.set(later.subarray(start, end));
      // Each row of this matrix starts one entry before the last, among the zeros in front of the run.
      loops.multiplyVector(
        padded.byteOffset + 8 * (lags - 1),
        own.byteOffset,
        sums.byteOffset,
        lags,
        -1,
        end - start,
      );
      for (let k = 0; k < lags; k++) totals[k] += sums[k];
    }
  });
  return totals;
}

function addByDate(
  earlier: Float64Array,
  { values, runs, dates }: DatedSeries,
  lag: number,
  byDate: Float64Array,
): void {
  for (const { start, end } of runs)
    for (let t = start + lag; t < end; t++) byDate[dates![t]] += earlier[t - lag] * values[t];
}

export function crossProducts(earlier: Float64Array, later: DatedSeries, lags: number): CrossProducts {
  const { values, runs, dates } = later;
  const sumsOf = (term: (value: number) => number): Float64Array =>
    laggedSums(earlier.map(term), values.map(term), runs, lags);
  const squares = sumsOf((value) => value * value);
  if (dates) {
    const byDate = new Float64Array(max(dates as Int32Array)! + 1);
    for (let k = 0; k < lags; k++) {
      addByDate(earlier, later, k + 1, byDate.fill(0));
      squares[k] = Math.max(squares[k], dot(byDate, byDate));
    }
  }
  return {
    totals: laggedSums(earlier, values, runs, lags),
    squares,
    pairs: sumsOf((value) => Number(value !== 0)),
  };
}
