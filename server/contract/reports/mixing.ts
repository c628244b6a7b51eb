import type { BlockSizes } from '../../statistics/assessment/block-sizes';
import type { Decay } from '../../statistics/mixing/decay';
import type { CheckResult } from '../../statistics/mixing/verdict/checks';
import type { Verdict } from '../../statistics/mixing/verdict/diagnosis';
import type { StructureSummary } from '../../statistics/structure/summary';
import type { MixingOptions } from '../options/mixing';
import type { TransformName } from '../options/preparation';
import type { BlockDetails } from './block-sizes';
import type { TimeStep } from './inspect';
import type { JointReport } from './lead-lag';
import type { Note } from './notes';
import type { Plot } from './plot';
import type { Snippet } from './parts';

export type { BlockSizes, Verdict };

/** A change of options that deals with the verdict. Its options replace those of the same name. */
export interface Remedy {
  label: string;
  options: MixingOptions;
}

export interface RemovedPart {
  label: string;
  meaning: string;
  /** The options that leave this part in. They replace those of the same name. */
  without: MixingOptions;
}

export interface HistogramDetails {
  window: number;
  bins: number;
  /** Whether Lemma 4.1 supplied the window or the bins. */
  scheduled: boolean;
  /** Theorem 2.4 with plugged-in terms: |β̂ᵈ − βᵈ| ≤ epsilon with the stated confidence. */
  bound: { epsilon: number | null; confidence: number; vacuous: boolean; sentence: string };
}

/** A series thinned for drawing, with its extremes kept. A null y is a break. */
export interface Trace {
  x: number[];
  y: (number | null)[];
  /** `time` is in milliseconds since 1970, UTC. */
  axis: 'row' | 'time';
  /** Names of the values 0, 1, ... of a categorical series. */
  levels?: string[];
}

export interface SeriesReport {
  column: string;
  transforms: TransformName[];
  /** Values that are present. */
  n: number;
  groups: number;
  step: TimeStep | null;
  verdict: Verdict;
  /** In order. The last gave the verdict, unless all were passed. */
  checks: CheckResult[];
  /** The answer in a sentence or two. */
  summary: string;
  /** Further sentences that qualify the answer. */
  findings: string[];
  remedies: Remedy[];
  period: number | null;
  rowsNeeded: number | null;
  method: 'auto' | 'histogram';
  /** How the curve was obtained, in a sentence. */
  basis: string;
  /** Entry 0 is lag 1, here and in the next five. Empty for a constant series. */
  beta: number[];
  /** The 90% band. */
  lower: number[];
  upper: number[];
  /** From counts on held-out rows: β is at least this with 95% confidence, whatever the process. */
  lowerBound: number[];
  /** False where those counts contradict the likeliest model; `basis` says how. */
  modelFits: boolean;
  /** What sampling noise alone could show. */
  floor: number[];
  /** |autocorrelation|; empty for categories and joint columns. */
  acf: number[];
  /** Lags up to this one stand above the floor; later ones are extrapolated. */
  measuredLags: number;
  decay: Decay | null;
  ess: number | null;
  /** The effective size of the mean; `ess` is that of the ranks. */
  essMean: number | null;
  rhat: number | null;
  blocks: BlockSizes | null;
  blockDetails: BlockDetails | null;
  /** Empty where there are no block sizes. */
  snippets: Snippet[];
  histogram: HistogramDetails | null;
  trace: Trace;
  /** What was found in the series. Everything above describes the series as given. */
  structure: StructureSummary;
  /** An entry for what is left after `structure`; null where nothing needs removing. */
  remainder: SeriesReport | null;
  /** What `structure` holds, such as "a trend and a yearly cycle". A remainder repeats it. */
  removed: string | null;
  removedParts: RemovedPart[];
  /** The series, each part and the remainder. Empty where nothing was removed. */
  structurePlots: Plot[];
  /** Null for a single column. */
  joint: JointReport | null;
}

export interface MixingReport {
  series: SeriesReport[];
  notes: Note[];
}

/** Joint minus product of the marginals at one lag: `excess[past][future]`, in probability. */
export interface DependenceMap {
  lag: number;
  labels: string[];
  excess: number[][];
  /** About the largest cell that noise alone would give. */
  noise: number;
}
