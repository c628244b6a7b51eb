import type { Clock } from '../blocks/clock';
import { type Fold, type FoldPlan, type FoldRequest, planFolds, rowsWithin } from '../blocks/folds';
import type { Span } from '../numerics/span';

/** A fold plan, laid over the rows of a design. */
export interface DesignFolds {
  rows: number;
  /** The tick of each row. */
  clock: Clock;
  request: FoldRequest;
  inTime: FoldPlan;
  /** In rows. */
  folds: Fold[];
}

export function designFolds(clock: Clock, request: FoldRequest): DesignFolds {
  const inTime = planFolds(clock, request);
  const folds = inTime.folds.map(({ train, test }) => ({
    train: rowsWithin(clock, train),
    test: rowsWithin(clock, test),
  }));
  return { rows: clock.ticks.length, clock, request, inTime, folds };
}

/** Splits the rows into parts that every fold treats alike. A part's role in a fold is its key's letter there. */
export function partitionByRole({ rows, folds }: DesignFolds): Map<string, Span[]> {
  const edges = new Set([0, rows]);
  for (const { train, test } of folds)
    for (const { start, end } of [...train, ...test]) edges.add(start).add(end);
  const sorted = [...edges].sort((a, b) => a - b);
  const indexOf = new Map(sorted.map((edge, i) => [edge, i]));
  const roles = folds.map(({ train, test }) => {
    const role = sorted.map(() => '-');
    for (const { start, end } of train) role.fill('r', indexOf.get(start), indexOf.get(end));
    for (const { start, end } of test) role.fill('e', indexOf.get(start), indexOf.get(end));
    return role;
  });
  const parts = new Map<string, Span[]>();
  sorted.slice(1).forEach((end, i) => {
    const key = roles.map((role) => role[i]).join('');
    if (!parts.has(key)) parts.set(key, []);
    parts.get(key)!.push({ start: sorted[i], end });
  });
  return parts;
}
