import type { Cell } from '../source';
import { marksMissing, tidy } from './missing';
import { showsDecimalPoint } from './numbers';

/** Cells of a column in file order, each with the number of rows that it stands for. */
export type Evidence = Map<string | number, number>;

export const EVIDENCE_SIZE = 300;
/** This many different numbers are evidence enough, if one of them leaves no doubt about the decimal mark. */
export const PLAIN_EVIDENCE_SIZE = 20;

export function evidenceOf(rows: Cell[][], place: number): Evidence {
  const evidence: Evidence = new Map();
  let numeric = true;
  let pointed = false;
  for (const { [place]: cell } of rows) {
    const value = typeof cell === 'string' ? tidy(cell) : cell;
    if (value === undefined || (typeof value === 'string' && marksMissing(value))) continue;
    evidence.set(value, (evidence.get(value) ?? 0) + 1);
    numeric &&= Number.isFinite(+value);
    pointed ||= numeric && showsDecimalPoint(value);
    if (evidence.size >= (numeric && pointed ? PLAIN_EVIDENCE_SIZE : EVIDENCE_SIZE)) break;
  }
  return evidence;
}
