import type { Step } from '../../statistics/preparation/steps';
import type { OptionDefinitions, OptionsOf } from './definition';

export type { Step };

export type TransformName = Step['kind'] | 'none';

export const transformLabels: Record<TransformName, string> = {
  none: 'None',
  difference: 'Difference',
  'log-return': 'Log return',
  detrend: 'Detrend',
  deseason: 'Remove the season',
  'drop-burn-in': 'Drop the burn-in',
  abs: 'Absolute value',
  square: 'Square',
};

/** A list of steps, as flags and controls spell it. */
export const preparationOptions = {
  transforms: {
    type: 'list',
    flag: 'transform',
    choices: Object.keys(transformLabels) as TransformName[],
    label: 'Transform',
    description: 'Applied before the analysis, in the order given.',
  },
  periods: {
    type: 'number',
    repeatable: true,
    flag: 'period',
    min: 2,
    max: 1e7,
    label: 'Season length',
    description: 'Rows in a season to remove, one for each deseason. Found from the data unless given.',
  },
  burnIns: {
    type: 'integer',
    repeatable: true,
    flag: 'burn-in',
    min: 0,
    max: 1e9,
    label: 'Burn-in',
    description: 'Rows to drop from the start of each chain. Found from the data unless given.',
  },
} as const satisfies OptionDefinitions;

export type PreparationOptions = OptionsOf<typeof preparationOptions>;

/**
 * Each period and burn-in goes to the next step of its kind. One that is left over is a step of its own: a
 * burn-in comes first, and a season after the last other season, or at the end.
 */
export function stepsOf({ transforms = [], periods = [], burnIns = [] }: PreparationOptions): Step[] {
  const left = { periods: [...periods], burnIns: [...burnIns] };
  const steps: Step[] = [];
  for (const kind of transforms) {
    if (kind === 'deseason') steps.push({ kind, period: left.periods.shift() });
    else if (kind === 'drop-burn-in') steps.push({ kind, rows: left.burnIns.shift() });
    else if (kind !== 'none') steps.push({ kind });
  }
  const afterSeasons = steps.findLastIndex(({ kind }) => kind === 'deseason') + 1 || steps.length;
  return [
    ...left.burnIns.map((rows): Step => ({ kind: 'drop-burn-in', rows })),
    ...steps.toSpliced(
      afterSeasons,
      0,
      ...left.periods.map((period): Step => ({ kind: 'deseason', period })),
    ),
  ];
}

export function optionsForSteps(steps: Step[]): Required<PreparationOptions> {
  return {
    transforms: steps.map(({ kind }) => kind),
    periods: steps.flatMap((step) => (step.kind === 'deseason' ? (step.period ?? []) : [])),
    burnIns: steps.flatMap((step) => (step.kind === 'drop-burn-in' ? (step.rows ?? []) : [])),
  };
}
