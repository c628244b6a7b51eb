import type { Statistic } from '../../statistics/library/interval';
import type { OptionDefinitions, OptionsOf, ResolvedOptionsOf } from './definition';
import { mixingOptions } from './mixing';
import { preparationOptions } from './preparation';

export type { Statistic };

export const statisticLabels: Record<Statistic, string> = {
  mean: 'Mean',
  median: 'Median',
  quantile: 'Quantile',
  sd: 'SD',
  sharpe: 'Sharpe ratio',
  trend: 'Trend',
  correlation: 'Correlation',
  difference: 'Difference',
};

const forDifference = { option: 'statistic', values: ['difference'] } as const;

export const intervalOptions = {
  columns: mixingOptions.columns,
  statistic: {
    type: 'choice',
    choices: Object.keys(statisticLabels) as Statistic[],
    default: 'mean',
    label: 'Statistic',
    description: 'What to estimate.',
  },
  level: {
    type: 'number',
    min: 0.5,
    max: 0.9999,
    default: 0.95,
    label: 'Level',
    description: 'How often the interval should hold the true value.',
  },
  probability: {
    type: 'number',
    min: 1e-6,
    max: 1 - 1e-6,
    requires: { option: 'statistic', values: ['quantile'] },
    label: 'Probability',
    description: 'The share of values below the quantile, such as 0.05.',
  },
  with: {
    type: 'text',
    requires: { option: 'statistic', values: ['correlation', 'difference'] },
    label: 'With',
    description:
      'The column to correlate with, or to subtract. For a difference it may also be a column of categories, two of which are compared.',
  },
  split: {
    type: 'text',
    requires: forDifference,
    label: 'Later period from',
    description:
      'Compare two periods. The later one starts at this date or value of the time column; without one, after this many rows. half is the middle.',
  },
  between: {
    type: 'list',
    requires: forDifference,
    label: 'Between',
    description: "Two of the file's series, or two categories, to compare: the first less the second.",
  },
  ...preparationOptions,
} as const satisfies OptionDefinitions;

export type IntervalOptions = OptionsOf<typeof intervalOptions>;
export type ResolvedIntervalOptions = ResolvedOptionsOf<typeof intervalOptions>;
