import { weightedSum } from '../numerics/dense';
import { summarise } from '../numerics/summary';
import { minus } from '../series/arithmetic';
import { withHolesOf } from '../series/holes';
import { rescaled } from '../series/rescale';
import { meanAbsoluteError } from './accuracy';
import { harmonicTerms, inputTerms, trendTerm, weightsOfTerms } from './exogenous';
import type { Prepared } from './learner';
import { onScale, type Scale } from './scales';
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

/** Changes below this many standard deviations are rounding. */
const ROUNDING = 1e-9;

/** Keeps each result by the values of the arguments, of which objects count by identity. */
function remembered<Keys extends unknown[], V>(compute: (...keys: Keys) => V): (...keys: Keys) => V {
  const results: { keys: Keys; value: V }[] = [];
  return (...keys) => {
    const known = results.find((result) => result.keys.every((key, k) => key === keys[k]));
    if (known) return known.value;
    const value = compute(...keys);
    results.push({ keys, value });
    return value;
  };
}

export function preparerOf(history: History, task: Task): Preparer {
  const length = history.values.length + task.steps;
  const known = inputTerms(history, task);
  // A row that lacks an input is not trained on. Elsewhere a missing input counts as its mean.
  const withHoles = known.filter((term) => term.includes(NaN));
  const inputs = known.map((term) => (withHoles.includes(term) ? term.map((value) => value || 0) : term));
  const line = trendTerm(length);
  const harmonics = remembered((cycle: Cycle) => harmonicTerms(cycle, history, length));
  const termsOf = remembered((trend: boolean, cycles: Cycle[]) =>
    inputs.concat(trend ? [line] : [], ...cycles.map((cycle) => harmonics(cycle))),
  );
  const scaled = remembered((scale: Scale) => onScale(scale, history.values));
  const standardised = remembered((scale: Scale, end: number) => {
    const { mean, sd } = summarise(scaled(scale).subarray(0, end));
    const spread = sd || Math.abs(mean) || 1;
    return { mean, spread, standard: rescaled(scaled(scale), mean, spread) };
  });
  // Every cycle is fitted, whichever are taken out, so that none is put down to another term.
  const weightsFor = remembered((scale: Scale, trend: boolean, end: number) =>
    weightsOfTerms(
      termsOf(trend, task.cycles),
      withHoles.reduce(withHolesOf, standardised(scale, end).standard),
      end,
    ),
  );

  return remembered(({ scale, trend, removed, periods }: Preparation, end: number): Prepared | null => {
    const { mean, spread, standard } = standardised(scale, end);
    const [terms, fitted] = [removed, task.cycles].map((cycles) => termsOf(trend, cycles));
    const weights = terms.length ? weightsFor(scale, trend, end) : [];
    if (!weights) return null;
    const own = terms.map((term) => weights[fitted.indexOf(term)]);
    const effect = weightedSum(terms, own, { start: 0, end: length });
    const rest = minus(standard, effect);
    // Series share a model on equal terms once their changes are of one size.
    const period = periods[0] ?? 1;
    const typical = meanAbsoluteError(rest, rest.subarray(period, end));
    const unit = typical > ROUNDING ? typical : 1;
    const observed = rescaled(rest, 0, unit);
    return {
      values: withHolesFilled(observed, period),
      observed,
      end,
      restore: (value, t) => scale.from(mean + spread * (unit * value + effect[t])),
    };
  });
}
