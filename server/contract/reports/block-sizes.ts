import type { BlockSizes } from './mixing';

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
