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

/** Null where a number would mislead. */
export function blockSizes(
  { estimate, bootstrap }: Assessment,
  delta: number,
  horizon: number,
): BlockSizes | null {
  const { curve, n, verdict } = estimate;
  if (!ADVISABLE.includes(verdict)) return null;
  const thinning = thinningInterval(curve, n);
  const whole = (rows: number): number => Math.max(1, Math.round(rows) || 1);
  return {
    independent: independentBlocks(curve, n, delta).length,
    stationary: whole(bootstrap.stationary),
    circular: whole(bootstrap.circular),
    cvGap: thinning - 1 + horizon,
    thinning,
  };
}
