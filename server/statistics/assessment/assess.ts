import { type BootstrapLengths, bootstrapLengths } from '../blocks/bootstrap';
import { effectiveSampleSize, splitRhat } from '../blocks/effective-sample-size';
import { estimateMixing, type MixingEstimate, withLastingCycle } from '../mixing/estimate';
import { estimateJointly } from '../mixing/joint';
import { CLASSES } from '../mixing/scores';
import { type Ranking, rankingOf } from '../numerics/ranks';
import { summarise } from '../numerics/summary';
import { indicatorOf, withFewCategories } from '../series/categories';
import { groupSpans, type Series } from '../series/series';

/** The β curve and verdict, with the other figures of dependence. */
export interface Assessment {
  estimate: MixingEstimate;
  ess: number | null;
  rhat: number | null;
  bootstrap: BootstrapLengths;
  groups: number;
  /** Positions in time, holes included. */
  length: number;
  joint: boolean;
  numeric: boolean;
  positive: boolean;
}

/** Above this, chains have not reached one distribution (Gelman and Rubin's classic limit). */
const RHAT_LIMIT = 1.1;
const INDICATORS = 4;

/** Categories have no order, so means are taken of whether each of the commonest holds. */
function asNumbers(series: Series): Series[] {
  if (!series.levels || series.levels.length <= 2) return [series];
  const counts = series.levels.map((_, level) => ({ level, count: 0 }));
  for (const value of series.values) if (value >= 0) counts[value].count++;
  return counts
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count)
    .slice(0, INDICATORS)
    .map(({ level }) => ({
      ...series,
      levels: undefined,
      values: indicatorOf(series.values, level),
    }));
}

/** Tickers or sensors at different levels would otherwise pass for one series with an endless memory. */
function standardisedByGroup(series: Series): Series {
  const values = series.values.slice();
  for (const { start, end } of groupSpans(series)) {
    const { mean, sd } = summarise(values.subarray(start, end));
    for (let t = start; t < end; t++) values[t] = (values[t] - mean) / (sd || 1);
  }
  return { ...series, values };
}

/** Several columns are taken as one process. `progress` can cancel by throwing. */
export function assess(given: Series[], progress: () => void = () => {}): Assessment {
  const columns = given.map((series) => withFewCategories(series, CLASSES));
  const [first] = columns;
  const ranking = columns.length === 1 ? rankingOf(first.values) : undefined;
  let estimate = ranking ? estimateMixing(first, { ranking, progress }) : estimateJointly(columns, progress);

  progress();
  const numbers = columns
    .flatMap(asNumbers)
    .map((each) => (estimate.withinGroups ? standardisedByGroup(each) : each));
  const known = (each: Series): Ranking | undefined => (each === first ? ranking : undefined);
  const extreme = (pick: typeof Math.min, values: (number | null)[]): number | null => {
    const finite = values.filter((value): value is number => Number.isFinite(value));
    return finite.length && estimate.verdict !== 'constant' ? pick(...finite) : null;
  };
  const rhat = first.chains
    ? extreme(
        Math.max,
        numbers.map((each) => splitRhat(each, known(each))),
      )
    : null;
  const explained = estimate.verdict === 'nonstationary' && 'row' in estimate.diagnosis;
  if (
    rhat !== null &&
    rhat > RHAT_LIMIT &&
    !explained &&
    !('cause' in estimate.diagnosis && estimate.diagnosis.cause === 'few-rows')
  ) {
    estimate = {
      ...estimate,
      verdict: 'nonstationary',
      diagnosis: { verdict: 'nonstationary', cause: 'chains' },
      decay: null,
    };
  }

  progress();
  return {
    estimate: withLastingCycle(estimate),
    ess: extreme(
      Math.min,
      numbers.map((each) => effectiveSampleSize(each, known(each))),
    ),
    rhat,
    bootstrap: numbers.map(bootstrapLengths).reduce((a, b) => (b.circular > a.circular ? b : a)),
    groups: groupSpans(first).length,
    length: first.values.length,
    joint: columns.length > 1,
    numeric: columns.every(({ levels }) => !levels),
    positive: ranking
      ? first.values[ranking.order[0]] > 0
      : columns.every(({ values }) => !values.some((value) => value <= 0)),
  };
}
