import compiled from './compiled/pair-counts';
import { workspaceOf } from './webassembly';

/** The functions of assembly/pair-counts.ts, which documents them. */
export const withPairWorkspace = workspaceOf<{
  groupPositions(
    codes: number,
    length: number,
    size: number,
    pack: number,
    keys: number,
    ends: number,
    positions: number,
  ): void;
  countShifts(
    ends: number,
    positions: number,
    keys: number,
    size: number,
    pack: number,
    future: number,
    shifts: number,
    block: number,
    table: number,
  ): void;
  excessMass(counts: number, stride: number, cells: number, weight: number, shares: number): number;
}>(compiled);
