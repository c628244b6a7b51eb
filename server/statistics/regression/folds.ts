import { groups, pairs } from 'd3-array';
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

export type Role = 'train' | 'test' | 'neither';

/** Splits the rows into parts that every fold treats alike, and gives each part's role in each fold. */
export function partitionByRole({ rows, folds }: DesignFolds): { roles: Role[]; spans: Span[] }[] {
  const edges = new Set([0, rows]);
  for (const { train, test } of folds)
    for (const { start, end } of [...train, ...test]) edges.add(start).add(end);
  const sorted = [...edges].sort((a, b) => a - b);
  const indexOf = new Map(sorted.map((edge, i) => [edge, i]));
  const rolesByFold = folds.map(({ train, test }) => {
    const role = sorted.map((): Role => 'neither');
    for (const { start, end } of train) role.fill('train', indexOf.get(start), indexOf.get(end));
    for (const { start, end } of test) role.fill('test', indexOf.get(start), indexOf.get(end));
    return role;
  });
  const stretches = pairs(sorted).map(([start, end], i) => ({
    span: { start, end },
    roles: rolesByFold.map((role) => role[i]),
  }));
  return groups(stretches, ({ roles }) => roles.join()).map(([, alike]) => ({
    roles: alike[0].roles,
    spans: alike.map(({ span }) => span),
  }));
}
