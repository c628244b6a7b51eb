import type { KernelName } from '../../statistics/regression/spaces/kernels';
import type { OptionDefinitions, OptionsOf, ResolvedOptionsOf } from './definition';
import { foldOptions } from './folds';
import { forecastOptions } from './forecast';
import { preparationOptions } from './preparation';

const kernelNames = ['gaussian', 'matern-1.5', 'matern-2.5'] as const satisfies KernelName[];
const forKernel = { option: 'model', values: ['auto', 'kernel'] } as const;
/** A forecast is linear, and validated forward on folds of its own. */
const byForecast = { option: 'steps' } as const;

export const fitOptions = {
  target: { type: 'text', label: 'Target', description: 'The column to predict.' },
  inputs: {
    type: 'list',
    columns: true,
    label: 'Inputs',
    description:
      'The columns to predict it from. Unless given: the other measurements, or with lags or a horizon, none.',
  },
  lags: {
    type: 'integer',
    min: 0,
    max: 1000,
    label: 'Target lags',
    description: 'How many past values of the target are inputs.',
  },
  inputLags: {
    type: 'integer',
    min: 0,
    max: 1000,
    default: 0,
    label: 'Input lags',
    description: 'How many past values of each input are added.',
  },
  horizon: {
    type: 'integer',
    min: 0,
    max: 1e6,
    excludedBy: byForecast,
    label: 'Horizon',
    description: 'How many rows ahead the target is forecast.',
  },
  ...preparationOptions,
  ...forecastOptions,
  model: {
    type: 'choice',
    choices: ['auto', 'linear', 'spline', 'kernel'],
    default: 'auto',
    excludedBy: { ...byForecast, implied: ['auto', 'linear'] },
    label: 'Model',
    description: 'auto compares the models on the same folds and takes the simplest within noise.',
  },
  kernel: {
    type: 'choice',
    choices: kernelNames,
    requires: forKernel,
    excludedBy: byForecast,
    label: 'Kernel',
    description: 'For the kernel model. Chosen by cross-validation unless given.',
  },
  bandwidth: {
    type: 'number',
    min: 1e-6,
    max: 1e6,
    requires: forKernel,
    excludedBy: byForecast,
    label: 'Bandwidth',
    description:
      'One kernel length for all inputs, in their standard deviations. Each input learns its own unless given.',
  },
  lambda: {
    type: 'number',
    min: 0,
    max: 1e30,
    label: 'λ',
    description:
      'The weight of the penalty. Chosen by cross-validation unless given. It changes neither the model nor the gap.',
  },
  clip: {
    type: 'number',
    min: 1e-300,
    max: 1e300,
    excludedBy: byForecast,
    label: 'Clip at ±L',
    description: 'A bound L on the target that is known in advance. Predictions are truncated to −L to L.',
  },
  validation: { ...foldOptions.validation, excludedBy: { ...byForecast, implied: ['forward'] } },
  foldCount: { ...foldOptions.foldCount, excludedBy: byForecast },
  predict: { type: 'file', label: 'File to predict', description: "Predict the target at this file's rows." },
} as const satisfies OptionDefinitions;

export type FitOptions = OptionsOf<typeof fitOptions>;
export type ResolvedFitOptions = ResolvedOptionsOf<typeof fitOptions>;
