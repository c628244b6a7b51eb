const MOST_FOLDS = 5;

/** Contiguous test folds over [0, length): five, or fewer where the gaps would eat most of the training rows. */
export function blockedFolds(length: number, gap: number): { start: number; end: number }[] {
  const count = Math.max(2, Math.min(MOST_FOLDS, Math.floor(length / (2 * gap + 2))));
  const edge = (k: number): number => Math.round((k * length) / count);
  return Array.from({ length: count }, (_, k) => ({ start: edge(k), end: edge(k + 1) }));
}
