import { assess } from '../assessment/assess';
import { type BlockSizes, blockSizes } from '../assessment/block-sizes';
import { byLag, lagsToShow } from '../mixing/lags-to-show';
import type { Verdict } from '../mixing/verdict/diagnosis';
import { prepare, type Step } from '../preparation/steps';
import { checked, type GroupOptions, seriesFrom, type SeriesInput } from './input';

export interface MixingOptions extends GroupOptions {
  /** Carried out in order before the analysis. */
  steps?: Step[];
  /** How far the curve is reported. It follows the memory of the data unless given. */
  maxLag?: number;
  /** The most that any probability may change when blocks are treated as independent. 0.05 unless given. */
  delta?: number;
  /** How many rows ahead the labels look. It is added to the cross-validation gap. */
  horizon?: number;
}

export interface MixingResult {
  /** Values that are present. */
  n: number;
  verdict: Verdict;
  /** Entry 0 is lag 1. Empty for a constant series. */
  beta: number[];
  /** The 90% band. */
  lower: number[];
  upper: number[];
  /** Rank-normalised bulk effective sample size. */
  ess: number | null;
  rhat: number | null;
  /** Of a steady cycle, in rows. */
  period: number | null;
  /** How many rows it would take to tell, where these are too few. */
  rowsNeeded: number | null;
  /** Null where a number would mislead. */
  blocks: BlockSizes | null;
}

/** How fast a series forgets its past: the verdict, the β curve and the block sizes. */
export function mixing(values: SeriesInput, options: MixingOptions = {}): MixingResult {
  const delta = checked('delta', options.delta ?? 0.05, 1e-9, 0.5);
  const horizon = checked('horizon', options.horizon ?? 0, 0, 1e9, 'whole');
  const maxLag = options.maxLag === undefined ? null : checked('maxLag', options.maxLag, 1, 100_000, 'whole');
  const assessment = assess([prepare(seriesFrom(values, options), options.steps ?? []).series]);
  const { estimate, ess, rhat } = assessment;
  const { n, verdict, season, diagnosis } = estimate;
  return {
    n,
    verdict,
    ...byLag(estimate, maxLag ?? lagsToShow(estimate)),
    ess,
    rhat,
    period: season,
    rowsNeeded: 'rowsNeeded' in diagnosis ? Math.ceil(diagnosis.rowsNeeded) : null,
    blocks: blockSizes(assessment, delta, horizon),
  };
}
