import { range } from 'd3-array';
import { estimateMixing } from '../../../server/statistics/mixing/estimate';
import { cutEvenly } from '../../../server/statistics/numerics/span';
import { excerptRuns } from '../../../server/statistics/series/excerpt';
import type { Series } from '../../../server/statistics/series/series';

/** A check of the band that needs no truth: those from the two halves of a series overlap at lags 1 to 10. */
export function halvesAgree(series: Series): boolean {
  const [first, second] = cutEvenly({ start: 0, end: series.values.length }, 2).map((half) => {
    const values = series.values.slice(half.start, half.end);
    return estimateMixing({ ...series, values, runs: excerptRuns(series.runs, [half]) }).band;
  });
  return range(1, 11).every(
    (lag) => first.lower.at(lag) <= second.upper.at(lag) && second.lower.at(lag) <= first.upper.at(lag),
  );
}
