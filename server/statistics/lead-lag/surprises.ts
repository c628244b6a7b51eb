import { sum } from 'd3-array';
import { fullAutoregression } from '../mixing/gaussian/autoregressions';
import { rankingOf, scoresByRank, tieEnd } from '../numerics/ranks';
import { extentOf, standardised } from '../numerics/summary';
import { withHolesAt, withHolesOf } from '../series/holes';
import { autocovarianceSums } from '../series/autocorrelation';
import { countPresent, groupSpans, type Series } from '../series/series';
import { wildValues } from '../series/wild-values';

/** What a column's own past did not foretell. Each has a mean of 0, and is 0 where it is not known. */
export interface Surprises {
  level: Float64Array;
  /** In the size of the level's surprise: what another column's past may foretell. */
  sizeOfMove: Float64Array;
  /** In the distance from the usual level: what may foretell another column. */
  distance: Float64Array;
}

/** Twice the highest order of an autoregression. */
const CORRELOGRAM_LAGS = 112;

function standardisedByGroup(series: Series): Float64Array {
  const scaled = new Float64Array(series.values.length);
  for (const { start, end } of groupSpans(series))
    scaled.set(standardised(series.values.subarray(start, end)), start);
  return withHolesOf(scaled, series.values);
}

/** Equal values share the score of their middle rank. */
function normalScores(values: Float64Array): Float64Array {
  const ranking = rankingOf(values);
  const byRank = scoresByRank(ranking);
  const scores = new Float64Array(values.length).fill(NaN);
  for (let start = 0, end; start < byRank.length; start = end) {
    end = tieEnd(ranking, start);
    for (let rank = start; rank < end; rank++) scores[ranking.order[rank]] = byRank[(start + end - 1) >> 1];
  }
  return scores;
}

/** Less the regression on the row before. Least squares stays exact for a random walk, where Yule–Walker does not. */
function quasiDifferences({ values, runs }: Series): Float64Array {
  const before = new Float64Array(values.length).fill(NaN);
  for (const { start, end } of runs) before.set(values.subarray(start, end - 1), start + 1);
  const paired = withHolesOf(before, values);
  const x = standardised(paired);
  const y = standardised(withHolesOf(values, before));
  const slope = sum(x, (value, t) => value * y[t]) / (extentOf(paired).count - 1);
  return withHolesOf(
    y.map((value, t) => value - slope * x[t]),
    paired,
  );
}

/** The residuals of the best autoregression. A missing lag counts as average. */
function innovations(series: Series): Float64Array {
  const n = countPresent(series);
  const scaled = standardised(series.values);
  const sums = autocovarianceSums(series, CORRELOGRAM_LAGS, scaled);
  if (!(sums[0] > 0)) return series.values;
  const { ar } = fullAutoregression({ correlations: sums.map((each) => each / sums[0]), n });
  const residuals = withHolesOf(scaled, series.values);
  for (const { start, end } of series.runs)
    for (let t = start; t < end; t++)
      for (let lag = 1; lag <= ar.length && lag <= t - start; lag++)
        residuals[t] -= ar[lag - 1] * scaled[t - lag];
  return residuals;
}

export function surprisesOf(given: Series): Surprises {
  const along = (values: Float64Array): Series => ({ values, runs: given.runs });
  const scaled = standardisedByGroup(along(withHolesAt(given.values, wildValues(given.values))));
  const level = normalScores(innovations(along(quasiDifferences(along(scaled)))));
  const sizeOf = (scores: Float64Array): Float64Array =>
    standardised(innovations(along(scores.map(Math.abs))));
  return { level: standardised(level), sizeOfMove: sizeOf(level), distance: sizeOf(normalScores(scaled)) };
}
