import { zScoresByGroup } from '../groups/within';
import { fullAutoregression, MAX_AR_ORDER } from '../mixing/gaussian/autoregressions';
import { dot } from '../numerics/dense';
import { standardised } from '../numerics/summary';
import { extentOf } from '../numerics/survey';
import { autocovarianceSums } from '../series/autocorrelation';
import { withHolesAt, withHolesOf } from '../series/holes';
import { earlierValues } from '../series/positions';
import { countPresent, groupSpans, type Series } from '../series/series';
import { wildValues } from '../series/wild-values';

/** What a column's own past did not foretell. Each has a mean of 0, and is 0 where it is not known. */
export interface Innovations {
  level: Float64Array;
  /** In the size of the level's innovation: what another column's past may foretell. */
  sizeOfMove: Float64Array;
  /** In the distance from the usual level: what may foretell another column. */
  distance: Float64Array;
}

/** Looking back a cycle costs the first cycle's rows. */
const FEWEST_CYCLES = 5;
/** In SDs. A few large values would otherwise decide every correlation. */
const CLIP = 3.5;

/** Standard scores, kept within reach of 0. Ranks would turn the residuals of a state that lasts into a copy of it. */
function clippedScores(values: Float64Array): Float64Array {
  const scores = standardised(values).map((score) => Math.max(-CLIP, Math.min(CLIP, score)));
  return withHolesOf(scores, values);
}

/** Less the regression on an earlier row. Least squares stays exact for a random walk, where Yule–Walker does not. */
function quasiDifferences(series: Series, lag: number): Float64Array {
  const { values } = series;
  const before = earlierValues(series, lag);
  const paired = withHolesOf(before, values);
  const x = standardised(paired);
  const y = standardised(withHolesOf(values, before));
  const slope = dot(x, y) / (extentOf(paired).count - 1);
  return withHolesOf(
    y.map((value, t) => value - slope * x[t]),
    paired,
  );
}

/** The residuals of the best autoregression. A missing lag counts as average. */
function autoregressionResiduals(series: Series): Float64Array {
  const n = countPresent(series);
  const scaled = standardised(series.values);
  const sums = autocovarianceSums(series, 2 * MAX_AR_ORDER);
  if (!(sums[0] > 0)) return series.values;
  const { ar } = fullAutoregression({ correlations: sums.map((each) => each / sums[0]), n });
  const residuals = withHolesOf(scaled, series.values);
  for (const { start, end } of series.runs)
    for (let t = start; t < end; t++)
      for (let lag = 1; lag <= ar.length && lag <= t - start; lag++)
        residuals[t] -= ar[lag - 1] * scaled[t - lag];
  return residuals;
}

/** The same phase of a season's last cycle is part of a column's own past, since seasons change slowly. */
export function innovationsOf(given: Series, seasons: number[]): Innovations {
  const along = (values: Float64Array): Series => ({ values, runs: given.runs });
  const scaled = zScoresByGroup(along(withHolesAt(given.values, wildValues(given.values))));
  const rows = given.values.length / groupSpans(given).length;
  const lags = seasons.map(Math.round).filter((lag) => lag * FEWEST_CYCLES <= rows);
  const lessOwnPast = (values: Float64Array, first: number[]): Float64Array =>
    autoregressionResiduals(
      [...first, ...lags].reduce((series, lag) => along(quasiDifferences(series, lag)), along(values)),
    );
  const level = clippedScores(lessOwnPast(scaled, [1]));
  const sizeOf = (scores: Float64Array): Float64Array => standardised(lessOwnPast(scores.map(Math.abs), []));
  return { level: standardised(level), sizeOfMove: sizeOf(level), distance: sizeOf(clippedScores(scaled)) };
}
