import type { IntervalResult } from '../../statistics/library/interval';
import type { IntervalOptions } from '../options/interval';
import type { TransformName } from '../options/preparation';
import type { LeadLagReport } from './lead-lag';
import type { Note } from './notes';
import type { Fact, Snippet } from './parts';
import type { Plot } from './plot';

/** A trend or a Sharpe ratio per row, times `factor`, is one per `name`. */
export interface NaturalUnit {
  name: string;
  factor: number;
}

export interface IntervalEntry extends IntervalResult {
  column: string;
  transforms: TransformName[];
  level: number;
  /** What is estimated, in a few words: "5% quantile of ret". */
  title: string;
  unit: NaturalUnit | null;
  summary: string;
  findings: string[];
  /** Other questions to ask, where this one has no good answer. Their options replace those of the same name. */
  remedies: { label: string; options: IntervalOptions }[];
  facts: Fact[];
  plots: Plot[];
  snippets: Snippet[];
  /** Given with a correlation. */
  leadLag: LeadLagReport | null;
}

export interface IntervalReport {
  intervals: IntervalEntry[];
  notes: Note[];
}
