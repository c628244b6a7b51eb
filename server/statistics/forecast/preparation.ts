import { summarise } from '../numerics/summary';
import type { Prepared } from './learner';
import { effectOf, harmonicTerms, inputTerms, trendTerm } from './outside-terms';
import type { Scale } from './scales';
import { withHolesFilled } from './smoothers';
import type { Cycle, History, Task } from './task';

/** What is done to a series before its own past is regressed on. */
export interface Preparation {
  scale: Scale;
  /** A straight line is taken out. */
  trend: boolean;
  /** Taken out as fixed shapes. */
  removed: Cycle[];
  /** The periods of the other cycles, in whole rows, which are left to seasonal lags. */
  periods: number[];
}

/** Prepares the series from the rows before `end` alone. Null if they are too few. */
export type Preparer = (preparation: Preparation, end: number) => Prepared | null;

function remembered<K, V>(compute: (key: K) => V): (key: K) => V {
  const results = new Map<K, V>();
  return (key) => {
    if (!results.has(key)) results.set(key, compute(key));
    return results.get(key)!;
  };
}

export function preparerOf(history: History, task: Task): Preparer {
  const length = history.values.length + task.steps;
  const harmonics = remembered((cycle: Cycle) => harmonicTerms(cycle, history, length));
  const onScale = remembered((scale: Scale) => history.values.map((value) => scale.to(value)));
  const inputs = inputTerms(history, task);

  const prepare = ({ scale, trend, removed, periods }: Preparation, end: number): Prepared | null => {
    const { mean, sd } = summarise(onScale(scale).subarray(0, end));
    const spread = sd || Math.abs(mean) || 1;
    const standard = onScale(scale).map((value) => (value - mean) / spread);
    const terms = [...inputs, ...(trend ? [trendTerm(length)] : []), ...removed.flatMap(harmonics)];
    const effect = terms.length
      ? effectOf(
          terms,
          task.cycles.filter((cycle) => !removed.includes(cycle)).flatMap(harmonics),
          standard,
          end,
        )
      : new Float64Array(length);
    if (!effect) return null;
    const rest = standard.map((value, t) => value - effect[t]);
    // Series share a model on equal terms once their changes are of one size.
    const period = periods[0] ?? 1;
    const changes = rest.subarray(period, end).map((value, t) => Math.abs(value - rest[t]));
    const typical = summarise(changes).mean;
    const unit = typical > 1e-9 ? typical : 1;
    const observed = rest.map((value) => value / unit);
    return {
      values: withHolesFilled(observed, period),
      observed,
      end,
      restore: (value, t) => scale.from(mean + spread * (unit * value + effect[t])),
    };
  };
  const prepared = remembered((preparation: Preparation) =>
    remembered((end: number) => prepare(preparation, end)),
  );
  return (preparation, end) => prepared(preparation)(end);
}
