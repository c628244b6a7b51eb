import { greatest } from 'd3-array';
import type { ColumnFigures } from './column-figures';

export type NamedFigures = ColumnFigures & { column: string };

/** The one gap and thinning that serve several columns. */
export interface CommonGap {
  cvGap: number;
  thinning: number;
  /** The column that needs them. */
  slowest: string;
  /** How many columns they are safe for. */
  safeFor: number;
}

/** A gap that the rows cannot afford is cut short, and is then not safe. A constant needs none. */
export function hasSafeGap(column: ColumnFigures, horizon: number): boolean {
  const { verdict, memory, blocks } = column.remainder ?? column;
  return (
    verdict === 'constant' || (memory !== null && blocks !== null && blocks.cvGap >= memory - 1 + horizon)
  );
}

/** For what remains of each column. Null where none has a safe gap, and while any column of a sampler has not converged. */
export function commonGap(columns: NamedFigures[], horizon: number): CommonGap | null {
  if (columns.some(({ converged }) => converged === false)) return null;
  const served = columns.filter((each) => hasSafeGap(each, horizon));
  const slowest = greatest(served, (each) => (each.remainder ?? each).memory ?? 0);
  const blocks = (slowest?.remainder ?? slowest)?.blocks;
  if (!slowest || !blocks) return null;
  return { cvGap: blocks.cvGap, thinning: blocks.thinning, slowest: slowest.column, safeFor: served.length };
}
