import type { OddChains } from '../../chains/contrast';
import type { StuckSpell } from '../../chains/stuck';

export type Diagnosis =
  | { verdict: 'independent' | 'mixing' | 'slow' | 'constant' }
  | { verdict: 'periodic'; period: number; share: number }
  | {
      verdict: 'too-short';
      cause: 'few-rows' | 'no-pairs' | 'few-events' | 'long-memory';
      rowsNeeded: number;
    }
  | { verdict: 'nonstationary'; cause: 'counter' | 'trend' | 'spread' }
  | { verdict: 'nonstationary'; cause: 'chains'; odd?: OddChains }
  | ({ verdict: 'nonstationary'; cause: 'stuck' } & StuckSpell)
  | { verdict: 'nonstationary'; cause: 'shift' | 'burn-in'; row: number }
  | { verdict: 'nonstationary'; cause: 'wandering'; rowsNeeded: number };

export type Verdict = Diagnosis['verdict'];

export interface Comparison {
  /** Null where the check found nothing to measure, such as no cycle. */
  statistic: number | null;
  threshold: number | null;
}

/** What a check finds. With a diagnosis, it decides the verdict. */
export interface Outcome extends Comparison {
  diagnosis: Diagnosis | null;
}

/** Gives null where it does not apply. */
export type Check<Evidence> = (evidence: Evidence) => Outcome | null;

export const NOTHING_FOUND: Outcome = { statistic: null, threshold: null, diagnosis: null };

export function ifAbove(statistic: number, threshold: number, diagnosis: Diagnosis): Outcome {
  return { statistic, threshold, diagnosis: statistic > threshold ? diagnosis : null };
}

export function ifBelow(statistic: number, threshold: number, diagnosis: Diagnosis): Outcome {
  return { statistic, threshold, diagnosis: statistic < threshold ? diagnosis : null };
}
