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

/** A gap that the rows cannot afford is cut short, and is then not safe; nor is any for chains that have not converged. */
export function hasSafeGap({ memory, blocks, converged }: ColumnFigures, horizon: number): boolean {
  return memory !== null && blocks !== null && blocks.cvGap >= memory - 1 + horizon && converged !== false;
}

/** Null where no column has a safe gap, and while any column of a sampler has not converged. */
export function commonGap(columns: NamedFigures[], horizon: number): CommonGap | null {
  if (columns.some(({ converged }) => converged === false)) return null;
  const served = columns.filter((each) => hasSafeGap(each, horizon));
  const slowest = greatest(served, ({ memory }) => memory);
  if (!slowest?.blocks) return null;
  const constants = columns.filter(({ verdict }) => verdict === 'constant');
  const { cvGap, thinning } = slowest.blocks;
  return { cvGap, thinning, slowest: slowest.column, safeFor: served.length + constants.length };
}
