import type { OptionDefinitions } from './definition';

export const foldOptions = {
  validation: {
    type: 'choice',
    choices: ['blocked', 'forward'],
    default: 'blocked',
    label: 'Validation',
    description: 'blocked trains on both sides of each fold, beyond a gap; forward only on its past.',
  },
  foldCount: {
    type: 'integer',
    min: 2,
    max: 50,
    label: 'Folds',
    description: 'How many cross-validation folds. Five unless given, or fewer where the gap is long.',
  },
} as const satisfies OptionDefinitions;
