import { prepare, type Step } from '../preparation/steps';
import type { Series } from '../series/series';
import type { Term } from './design';

const CHANGES = {
  difference: {
    between: (now: number, before: number): number => now - before,
    after: (change: number, before: number): number => before + change,
  },
  'log-return': {
    between: (now: number, before: number): number => (now > 0 && before > 0 ? Math.log(now / before) : NaN),
    after: (change: number, before: number): number => before * Math.exp(change),
  },
};

export type Change = keyof typeof CHANGES;

/** What steps of preparation mean to a fit, which must answer in the data's units and learn nothing from test rows. */
export interface TargetPreparation {
  /** Steps that cannot be undone, such as a magnitude, and all before them. They say what the target is. */
  defining: Step[];
  burnIn: Step[];
  /** Taken over the horizon, so that they are undone from what is known when the forecast is made. */
  changes: Change[];
  /** A trend and seasons become inputs: each fold then estimates them from its own training rows. */
  trend: boolean;
  periods: number[];
}

const isChange = (kind: string): kind is Change => kind in CHANGES;

export function targetPreparation(target: Series, given: Step[]): TargetPreparation {
  const { steps } = prepare(target, given);
  const defined = steps.findLastIndex(({ kind }) => kind === 'abs' || kind === 'square') + 1;
  const rest = steps.slice(defined);
  return {
    defining: steps.slice(0, defined).filter(({ kind }) => kind !== 'drop-burn-in'),
    burnIn: steps.filter(({ kind }) => kind === 'drop-burn-in'),
    changes: rest.map(({ kind }) => kind).filter(isChange),
    trend: rest.some(({ kind }) => kind === 'detrend'),
    periods: rest.flatMap((step) => (step.kind === 'deseason' ? step.period : [])),
  };
}

/** The target as it is regressed. All arrays lie on the time grid. */
export interface Response {
  /** In the data's units. */
  actual: Series;
  /** After the changes over the horizon. */
  values: Float64Array;
  /** After the changes over one row. The target's lags are taken from this. */
  past: Float64Array;
  /** What must be known for a prediction to be restored. */
  anchors: Term[];
  restore(prediction: number, position: number): number;
}

/** The series before any change, and after each. */
function stagesOf({ values, runs }: Series, changes: Change[], lag: number): Float64Array[] {
  const stages = [values];
  for (const kind of changes) {
    const before = stages.at(-1)!;
    const changed = new Float64Array(before.length).fill(NaN);
    for (const { start, end } of runs)
      for (let t = start + lag; t < end; t++) changed[t] = CHANGES[kind].between(before[t], before[t - lag]);
    stages.push(changed);
  }
  return stages;
}

export function responseOf(target: Series, preparation: TargetPreparation, horizon: number): Response {
  const { defining, burnIn, changes } = preparation;
  const steps = [...burnIn, ...defining];
  const actual = steps.length ? prepare(target, steps).series : target;
  const lag = Math.max(1, horizon);
  const stages = stagesOf(actual, changes, lag);
  return {
    actual,
    values: stages.at(-1)!,
    past: (lag === 1 ? stages : stagesOf(actual, changes, 1)).at(-1)!,
    anchors: stages.slice(0, -1).map((values) => ({ values, lag })),
    restore: (prediction, position) =>
      changes.reduceRight(
        (change, kind, stage) => CHANGES[kind].after(change, stages[stage][position - lag]),
        prediction,
      ),
  };
}
