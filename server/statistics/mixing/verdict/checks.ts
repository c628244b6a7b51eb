import * as sampler from './sampler-checks';
import type { Check, Comparison, Diagnosis } from './diagnosis';
import type { Evidence, Sample } from './evidence';
import * as length from './length-checks';
import * as stationarity from './stationarity-checks';

/** Whether a model can be fitted at all. */
const BEFORE_FITTING = [
  ['variation', length.variation],
  ['values', length.values],
  ['pairs', length.pairs],
] as const;

/** In order: the first that objects gives the verdict, and a series that passes all is mixing. */
const AFTER_FITTING = [
  ['monotone', stationarity.monotone],
  ['events', length.events],
  ['stuck', sampler.stuck],
  ['far-start', sampler.farStart],
  ['burn-in', sampler.burnIn],
  ['odd-chain', sampler.oddChain],
  ['r-hat', sampler.agreement],
  ['cycle', stationarity.cycle],
  ['drift-beside-cycle', stationarity.driftBesideCycle],
  ['drift', stationarity.levelDrift],
  ['spread-cycle', stationarity.spreadCycle],
  ['spread-drift', stationarity.spreadDrift],
  ['rows', length.rows],
  ['unit-root', length.unitRoot],
  ['forgetting', length.forgetting],
  ['dependence', length.dependence],
  ['long-memory', length.longMemory],
] as const;

export type CheckName = (typeof BEFORE_FITTING | typeof AFTER_FITTING)[number][0];

export interface CheckResult extends Comparison {
  name: CheckName;
  /** It gave the verdict, and so is the last. */
  decisive: boolean;
}

export interface Judgement {
  diagnosis: Diagnosis;
  /** Those that applied, in order. */
  checks: CheckResult[];
}

function firstObjection<E>(
  list: readonly (readonly [CheckName, Check<E>])[],
  evidence: E,
): { diagnosis: Diagnosis | null; checks: CheckResult[] } {
  const checks: CheckResult[] = [];
  for (const [name, check] of list) {
    const outcome = check(evidence);
    if (!outcome) continue;
    const { diagnosis, ...comparison } = outcome;
    checks.push({ name, ...comparison, decisive: diagnosis !== null });
    if (diagnosis) return { diagnosis, checks };
  }
  return { diagnosis: null, checks };
}

/** The verdict on a series that no model can be fitted to; null for any other. */
export function judgeUnfitted(sample: Sample): Judgement | null {
  const { diagnosis, checks } = firstObjection(BEFORE_FITTING, sample);
  return diagnosis && { diagnosis, checks };
}

/** Decides whether the fitted curve means anything, and if not, why. */
export function judge(evidence: Evidence): Judgement {
  const { diagnosis, checks } = firstObjection(AFTER_FITTING, evidence);
  return {
    diagnosis: diagnosis ? sampler.inSamplersTerms(diagnosis, evidence) : { verdict: 'mixing' },
    checks,
  };
}

/**
 * Whether the linear models alone show a level that cycles or never settles. No sizes are then given, and costlier
 * models would not change that. They alone can describe states, spells of one value or spread, and chains.
 * Where the estimate is `onlyForSizes`, why there are none needs no describing, and so any objection will do.
 */
export function isBeyondAdvice(evidence: Evidence, onlyForSizes = false): boolean {
  if (evidence.series.chains || evidence.scores.fewValues) return false;
  const { diagnosis } = judge(evidence);
  switch (diagnosis.verdict) {
    case 'periodic':
      return true;
    case 'nonstationary':
      return onlyForSizes || (diagnosis.cause !== 'stuck' && diagnosis.cause !== 'spread');
    default:
      return onlyForSizes && 'cause' in diagnosis && diagnosis.cause === 'long-memory';
  }
}
