import type { Assessment } from '../assessment/assess';
import { hasBlockSizes } from '../assessment/block-sizes';
import { thinningInterval } from '../blocks/thinning';

/** A memory of up to this share of the rows leaves enough of them to work with. */
const USABLE_SHARE = 0.1;
/** A trend, a shift or a further part is removed only if that shortens the memory by this factor. */
const WORTHWHILE = 1.5;

/** The thinning interval; Infinity where none applies. */
export function memoryOf(assessment: Assessment): number {
  const { verdict, diagnosis, sources, curve, n } = assessment.estimate;
  const settled =
    verdict === 'constant' ||
    ('cause' in diagnosis && diagnosis.cause === 'few-rows' && sources.length === 0);
  if (settled) return 1;
  return hasBlockSizes(assessment) ? thinningInterval(curve, n) : Infinity;
}

export const hasSizes = (assessment: Assessment): boolean => memoryOf(assessment) < Infinity;

export const isUsable = (assessment: Assessment): boolean =>
  memoryOf(assessment) <= Math.max(1, USABLE_SHARE * assessment.estimate.n);

export const helps = (after: Assessment, before: Assessment): boolean =>
  WORTHWHILE * memoryOf(after) < memoryOf(before);
