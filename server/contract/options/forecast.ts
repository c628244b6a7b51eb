import type { OptionDefinitions } from './definition';

export const forecastOptions = {
  steps: {
    type: 'integer',
    min: 1,
    max: 5000,
    label: 'Forecast steps',
    description: 'Forecast this many rows after the last value of each series, with intervals.',
  },
  level: {
    type: 'number',
    min: 0.5,
    max: 0.999,
    default: 0.95,
    requires: { option: 'steps' },
    label: 'Level',
    description: "How often a forecast's interval should hold the outcome.",
  },
} as const satisfies OptionDefinitions;
