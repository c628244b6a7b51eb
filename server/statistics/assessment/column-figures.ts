import { tailEss } from '../blocks/effective-sample-size';
import { RHAT_ADVISED } from '../chains/rhat';
import type { Verdict } from '../mixing/verdict/diagnosis';
import { quantileOf } from '../numerics/quantile';
import { type Ranking, rankingOf } from '../numerics/ranks';
import { summarise } from '../numerics/summary';
import type { Series } from '../series/series';
import type { StructureSummary } from '../structure/summary';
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

/** The memory of a series, or of what remains of it. */
export interface MemoryFigures {
  verdict: Verdict;
  /** Bulk ESS. */
  ess: number | null;
  essMean: number | null;
  /** Rows until β falls to 0.01; null if it does not within the series. */
  memory: number | null;
  blocks: BlockSizes | null;
}

/** One row of the table of all columns. All but `remainder` is of the values as given, as in Stan. */
export interface ColumnFigures extends Estimates, MemoryFigures {
  /** Values that are present. */
  n: number;
  essTail: number | null;
  rhat: number | null;
  /** Null unless the groups are chains. False where R-hat or a check objects to them. */
  converged: boolean | null;
  /** Rows to drop from the start of each chain; 0 if none was found. */
  burnIn: number;
  structure: Pick<StructureSummary, 'log' | 'differenced' | 'trend' | 'seasons' | 'shifts' | 'burnIn'>;
  /** What is left after `structure`. Null where nothing needs removing. */
  remainder: MemoryFigures | null;
}

export interface ColumnFindings {
  series: Series;
  recorded: Assessment;
  structure: StructureSummary;
  remainder: Assessment | null;
  sizesOf(assessment: Assessment): BlockSizes | null;
}

const NO_ESTIMATES: Estimates = {
  mean: null,
  standardError: null,
  sd: null,
  q5: null,
  median: null,
  q95: null,
};

function memoryFigures(assessment: Assessment, blocks: BlockSizes | null): MemoryFigures {
  const { estimate, ess, essMean } = assessment;
  const memory = blocks && blocks.thinning < estimate.n ? blocks.thinning : null;
  return { verdict: estimate.verdict, ess, essMean, memory, blocks };
}

function estimatesOf({ series, recorded, remainder }: ColumnFindings, ranking: Ranking): Estimates {
  if (series.levels) return NO_ESTIMATES;
  const { estimate, essMean } = recorded;
  const { mean, sd } = summarise(series.values);
  const [q5, median, q95] = [0.05, 0.5, 0.95].map((probability) =>
    quantileOf(series.values, ranking, probability),
  );
  const hasOneMean = series.chains || (!remainder && hasBlockSizes(recorded) && !estimate.withinGroups);
  const standardError = hasOneMean && essMean !== null ? sd / Math.sqrt(essMean) : null;
  return { mean, standardError, sd: Number.isNaN(sd) ? null : sd, q5, median, q95 };
}

export function columnFigures(findings: ColumnFindings): ColumnFigures {
  const { series, recorded, remainder, sizesOf } = findings;
  const { estimate, ess, rhat } = recorded;
  const { diagnosis, verdict, withinGroups } = estimate;
  const { log, differenced, trend, seasons, shifts, burnIn: removed } = findings.structure;
  const diagnosed = 'cause' in diagnosis && diagnosis.cause === 'burn-in' ? diagnosis.row : 0;
  const burnIn = removed || (series.chains ? diagnosed : 0);
  const ranking = rankingOf(series.values);
  const hasTails = !series.levels && ess !== null && (series.chains || !withinGroups);
  const agree = verdict !== 'nonstationary' && burnIn === 0 && (rhat ?? 1) <= RHAT_ADVISED;
  return {
    n: estimate.n,
    ...estimatesOf(findings, ranking),
    ...memoryFigures(recorded, sizesOf(recorded)),
    essTail: hasTails ? tailEss(series, ranking) : null,
    rhat,
    converged: series.chains ? agree : null,
    burnIn,
    structure: { log, differenced, trend, seasons, shifts, burnIn: removed },
    remainder: remainder && memoryFigures(remainder, sizesOf(remainder)),
  };
}
