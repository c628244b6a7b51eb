// What a file's columns together say of its decimal mark.
import type { Evidence } from './evidence';
import { type DecimalMark, parseNumber, showsDecimalPoint } from './numbers';

/** Beside 987, the mark in 1.064 separates thousands, and so the decimal mark is the other one. */
export function likelyDecimalMark(columns: Evidence[]): DecimalMark | null {
  for (const evidence of columns) {
    const count = (pattern: RegExp): number =>
      [...evidence.keys()].filter((cell) => pattern.test(String(cell))).length;
    if (count(/^-?[1-9]\d\d$/) <= count(/^-?[1-9]$/)) continue;
    if (count(/^-?[1-9]\.\d{3}$/)) return 'comma';
    if (count(/^-?[1-9],\d{3}$/)) return 'point';
  }
  return null;
}

const CONCLUSIVE_CELLS = 100;

/** The decimal mark of the cells that can be read only one way, if there are any. */
export function evidentDecimalMark(columns: Evidence[]): DecimalMark | null {
  let balance = 0;
  for (const evidence of columns) {
    for (const cell of evidence.keys()) {
      if (typeof cell === 'number' || !/[.,]/.test(cell)) continue;
      const failsWith = (mark: DecimalMark): number => Number(Number.isNaN(parseNumber(cell, mark)));
      balance += showsDecimalPoint(cell) ? 1 : failsWith('comma') - failsWith('point');
      if (Math.abs(balance) > CONCLUSIVE_CELLS) return balance > 0 ? 'point' : 'comma';
    }
  }
  return balance === 0 ? null : balance > 0 ? 'point' : 'comma';
}
