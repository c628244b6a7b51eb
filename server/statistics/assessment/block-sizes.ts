import { type Clock, sequentialClock } from '../blocks/clock';
import { type FoldPlan, type FoldRequest, planFolds } from '../blocks/folds';
import { independentBlocks } from '../blocks/independent';
import { thinningInterval } from '../blocks/thinning';
import type { Verdict } from '../mixing/verdict/diagnosis';
import type { Assessment } from './assess';

/** In whole rows. */
export interface BlockSizes {
  independent: number;
  stationary: number;
  circular: number;
  cvGap: number;
  thinning: number;
}

const ADVISABLE: Verdict[] = ['independent', 'mixing', 'slow'];

/** The gap is the fold plan's. The clock holds the rows that have a value; without it they are one series. */
export function foldsFor(
  { estimate: { curve, n } }: Assessment,
  request: Omit<FoldRequest, 'memory'>,
  clock: Clock = sequentialClock(n),
): FoldPlan {
  return planFolds(clock, { ...request, memory: thinningInterval(curve, n) - 1 });
}

export const hasBlockSizes = ({ estimate }: Assessment): boolean => ADVISABLE.includes(estimate.verdict);

/** Null where a number would mislead. */
export function blockSizes(
  assessment: Assessment,
  delta: number,
  horizon: number,
  plan?: FoldPlan,
): BlockSizes | null {
  if (!hasBlockSizes(assessment)) return null;
  const { estimate, bootstrap } = assessment;
  const { curve, n } = estimate;
  const whole = (rows: number): number => Math.max(1, Math.round(rows) || 1);
  return {
    independent: independentBlocks(curve, n, delta).length,
    stationary: whole(bootstrap.stationary),
    circular: whole(bootstrap.circular),
    cvGap: (plan ?? foldsFor(assessment, { scheme: 'blocked', horizon })).gap,
    thinning: thinningInterval(curve, n),
  };
}
