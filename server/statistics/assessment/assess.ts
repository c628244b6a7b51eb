import { min } from 'd3-array';
import { type BootstrapLengths, bootstrapLengths } from '../blocks/bootstrap';
import { effectiveSampleSize, meanEss } from '../blocks/effective-sample-size';
import { standardisedByGroup } from '../groups/within';
import { CLASSES } from '../mixing/classes';
import { estimateMixing, type MixingEstimate } from '../mixing/estimate';
import { estimateJointly } from '../mixing/joint';
import { type Ranking, rankingOf } from '../numerics/ranks';
import { asNumbers } from '../series/as-numbers';
import { withFewCategories } from '../series/categories';
import { groupSpans, type Series } from '../series/series';

/** The β curve and verdict, with the other figures of dependence. */
export interface Assessment {
  estimate: MixingEstimate;
  /** The bulk ESS, which is of the ranks. */
  ess: number | null;
  /** The ESS of the mean. Rare bursts can put it far below the other. */
  essMean: number | null;
  rhat: number | null;
  bootstrap: BootstrapLengths;
  groups: number;
  chains: boolean;
  /** Positions in time, holes included. */
  length: number;
  joint: boolean;
  numeric: boolean;
  positive: boolean;
}

/** Several columns are taken as one process. `progress` can cancel by throwing. */
export function assess(given: Series[], progress: () => void = () => {}, onlyForSizes = false): Assessment {
  const columns = given.map((series) => withFewCategories(series, CLASSES));
  const [first] = columns;
  const ranking = columns.length === 1 ? rankingOf(first.values) : undefined;
  const estimate = ranking
    ? estimateMixing(first, { ranking, progress, onlyForSizes })
    : estimateJointly(columns, progress);

  progress();
  const numbers = columns
    .flatMap(asNumbers)
    .map((each) => (estimate.withinGroups && !each.chains ? standardisedByGroup(each) : each));
  const known = (each: Series): Ranking | undefined => (each === first ? ranking : undefined);
  const varying = estimate.verdict === 'constant' ? [] : numbers;
  const sizes = varying.map((each) => effectiveSampleSize(each, known(each)));
  return {
    estimate,
    ess: min(sizes, (size) => size) ?? null,
    essMean: min(varying, meanEss) ?? null,
    rhat: estimate.rhat,
    bootstrap: numbers
      .map((each) => bootstrapLengths(each, estimate.subpanel?.rows))
      .reduce((a, b) => (b.circular > a.circular ? b : a)),
    groups: groupSpans(first).length,
    chains: Boolean(first.chains),
    length: first.values.length,
    joint: columns.length > 1,
    numeric: columns.every(({ levels }) => !levels),
    positive: ranking
      ? first.values[ranking.order[0]] > 0
      : columns.every(({ values }) => !values.some((value) => value <= 0)),
  };
}
