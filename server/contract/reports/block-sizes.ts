import type { BlockSizes } from '../../statistics/assessment/block-sizes';
import type { Fold, Scheme } from '../../statistics/blocks/folds';
import type { TimeStep } from './inspect';
import { formatRows } from './wording';

/** Cross-validation folds along an axis of `length` steps. */
export interface FoldLayout {
  scheme: Scheme;
  /** A step is a position in time of one series, or one of the distinct times of a panel. */
  length: number;
  panel: boolean;
  folds: Fold[];
  /** The folds in words. */
  sentence: string;
}

export interface BlockDetails extends FoldLayout {
  /** Pairs of head and tail blocks (μ), and the rows left over. */
  count: number;
  residual: number;
  /** One sentence a size on why it has its value. */
  reasons: Record<keyof BlockSizes, string>;
  /**
   * For code: where each fold's earlier training rows end, its test rows start and end, and its later training rows
   * start. They count the rows of data in time order, or a panel's distinct times.
   */
  edges: number[][];
  /** The sizes that the rows have limited, and that β does not vouch for. */
  capped: (keyof BlockSizes)[];
  /** The dependence that is left between training and test rows. */
  betaAtGap: number;
}

/** What each size is called and what it is for, wherever it is shown. */
export const blockSizeWords: Record<keyof BlockSizes, { label: string; purpose: string }> = {
  independent: {
    label: 'Independent block',
    purpose: 'Every second block of this length can be treated as independent, for any statistic.',
  },
  stationary: {
    label: 'Stationary bootstrap',
    purpose: 'The mean block length for a stationary bootstrap of a mean.',
  },
  circular: {
    label: 'Circular bootstrap',
    purpose: 'The block length for a circular block bootstrap of a mean.',
  },
  cvGap: {
    label: 'CV gap',
    purpose: 'Rows to leave out between training and test rows in cross-validation.',
  },
  thinning: {
    label: 'Thin every',
    purpose: 'Keep one row in this many to get rows that are nearly unrelated.',
  },
};

export const blockSizeKeys = Object.keys(blockSizeWords) as (keyof BlockSizes)[];

/** "34 rows (34 hours)", and marked where it is only a cap. */
export function blockSizeText(
  key: keyof BlockSizes,
  blocks: BlockSizes,
  details: BlockDetails | null,
  step: TimeStep | null,
): string {
  const text = formatRows(blocks[key], step);
  if (!details?.capped.includes(key)) return text;
  return text.endsWith(')') ? `${text.slice(0, -1)}, only a cap)` : `${text} (only a cap)`;
}
