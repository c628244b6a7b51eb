import type { OptionDefinitions, OptionsOf, ResolvedOptionsOf } from './definition';
import { foldOptions } from './folds';
import { preparationOptions } from './preparation';
import { structureOptions } from './structure';

const forHistogram = { option: 'method', values: ['histogram'] } as const;

export const mixingOptions = {
  columns: {
    type: 'list',
    columns: true,
    flag: 'column',
    label: 'Column',
    description: 'A column to analyse. Without it, the likeliest measurement is chosen.',
  },
  joint: {
    type: 'boolean',
    default: false,
    label: 'Jointly',
    description: 'Treat the chosen columns as one process.',
  },
  ...preparationOptions,
  ...structureOptions,
  maxLag: {
    type: 'integer',
    min: 1,
    max: 100_000,
    label: 'Largest lag',
    description: 'How far the curve is reported. It follows the memory of the data unless given.',
  },
  delta: {
    type: 'number',
    min: 1e-9,
    max: 0.5,
    default: 0.05,
    setting: true,
    label: 'δ',
    description: 'The most that any probability may change when blocks are treated as independent.',
  },
  horizon: {
    type: 'integer',
    min: 0,
    max: 1e9,
    default: 0,
    setting: true,
    label: 'Label horizon',
    description: 'How many rows ahead your labels look. It is added to the cross-validation gap.',
  },
  ...foldOptions,
  method: {
    type: 'choice',
    choices: ['auto', 'histogram'],
    default: 'auto',
    setting: true,
    label: 'Method',
    description: 'auto corrects for noise; histogram is the estimator exactly as published.',
  },
  window: {
    type: 'integer',
    min: 1,
    max: 32,
    requires: forHistogram,
    label: 'Window',
    description: 'Histogram method: rows in the past and in the future window. From Lemma 4.1 unless given.',
  },
  bins: {
    type: 'integer',
    min: 2,
    max: 65_536,
    requires: forHistogram,
    label: 'Bins',
    description: 'Histogram method: bins for each value. From Lemma 4.1 unless given.',
  },
  binning: {
    type: 'choice',
    choices: ['width', 'quantile'],
    default: 'width',
    requires: forHistogram,
    label: 'Binning',
    description: 'Histogram method: bins of equal width or of equal count.',
  },
} as const satisfies OptionDefinitions;

export type MixingOptions = OptionsOf<typeof mixingOptions>;
export type ResolvedMixingOptions = ResolvedOptionsOf<typeof mixingOptions>;
