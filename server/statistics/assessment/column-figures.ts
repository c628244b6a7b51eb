import { tailEss } from '../blocks/effective-sample-size';
import { RHAT_ADVISED } from '../chains/rhat';
import type { Verdict } from '../mixing/verdict/diagnosis';
import { quantileOf } from '../numerics/quantile';
import { rankingOf } from '../numerics/ranks';
import { summarise } from '../numerics/summary';
import type { Series } from '../series/series';
import type { Structure } from '../structure/structure';
import type { Assessment } from './assess';
import { type BlockSizes, hasBlockSizes } from './block-sizes';

/** Of the values as given. All are null for categories. */
interface Estimates {
  mean: number | null;
  /** Of the mean. Null where it has none: under a trend or a season, or for series with levels of their own. */
  standardError: number | null;
  sd: number | null;
  q5: number | null;
  median: number | null;
  q95: number | null;
}

/** One row of the table of all columns. For chains, every figure but the last four is of all the draws, as in Stan. */
export interface ColumnFigures extends Estimates {
  /** Values that are present. */
  n: number;
  /** Bulk ESS. */
  ess: number | null;
  essTail: number | null;
  essMean: number | null;
  rhat: number | null;
  /** Null unless the groups are chains. False where R-hat or a check objects to them. */
  converged: boolean | null;
  /** Rows to drop from the start of each chain; 0 if none was found. */
  burnIn: number;
  /** Of what remains after any burn-in, trend and seasons, as are the next two. */
  verdict: Verdict;
  /** Rows until β falls to 0.01; null if it does not within the series. */
  memory: number | null;
  blocks: BlockSizes | null;
}

export interface ColumnFindings {
  series: Series;
  recorded: Assessment;
  /** What was removed, and what remains. */
  remainder: { structure: Structure; series: Series; assessment: Assessment } | null;
  /** Of the remainder, if there is one. */
  blocks: BlockSizes | null;
}

const NO_ESTIMATES: Estimates = {
  mean: null,
  standardError: null,
  sd: null,
  q5: null,
  median: null,
  q95: null,
};

export function columnFigures({ series, recorded, remainder, blocks }: ColumnFindings): ColumnFigures {
  const { values, levels, chains } = series;
  const { estimate, rhat } = recorded;
  const { diagnosis } = estimate;
  const ranking = rankingOf(values);
  const sized = remainder && !chains ? remainder : { series, assessment: recorded };
  const { ess, essMean } = sized.assessment;
  const hasTails = !levels && ess !== null && (chains || !sized.assessment.estimate.withinGroups);
  const hasOneMean = chains || (!remainder && hasBlockSizes(recorded) && !estimate.withinGroups);
  const { mean, sd } = summarise(values);
  const [q5, median, q95] = [0.05, 0.5, 0.95].map((probability) => quantileOf(values, ranking, probability));
  const standardError = hasOneMean && essMean !== null ? sd / Math.sqrt(essMean) : null;
  const { verdict, n } = (remainder?.assessment ?? recorded).estimate;
  const burnIn = 'cause' in diagnosis && diagnosis.cause === 'burn-in' ? diagnosis.row : 0;
  return {
    n: estimate.n,
    ...(levels ? NO_ESTIMATES : { mean, standardError, sd: Number.isNaN(sd) ? null : sd, q5, median, q95 }),
    ess,
    essTail: hasTails
      ? tailEss(sized.series, sized.series === series ? ranking : rankingOf(sized.series.values))
      : null,
    essMean,
    rhat,
    converged: chains
      ? estimate.verdict !== 'nonstationary' && !remainder?.structure.burnIn && (rhat ?? 1) <= RHAT_ADVISED
      : null,
    burnIn: remainder ? remainder.structure.burnIn : chains ? burnIn : 0,
    verdict,
    memory: blocks && blocks.thinning < n ? blocks.thinning : null,
    blocks,
  };
}
