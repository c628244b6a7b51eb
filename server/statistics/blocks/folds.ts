import { cutEvenly, type Span } from '../numerics/span';

const MOST_FOLDS = 5;

/** Contiguous test folds over [0, length): five, or fewer where the gaps would eat most of the training rows. */
export function blockedFolds(length: number, gap: number): Span[] {
  const count = Math.max(2, Math.min(MOST_FOLDS, Math.floor(length / (2 * gap + 2))));
  return cutEvenly({ start: 0, end: length }, count);
}
