import type { Series } from '../series/series';
import { type Curve, tabulateCurve } from './curve';

/**
 * A rejected Metropolis step or a stuck sensor repeats a value exactly. β(a) is at least the chance of staying
 * put for a rows, less the chance that unrelated rows agree. Null unless repeats clearly exceed chance.
 */
export function repeatsCurve({ values, runs }: Series, n: number, tieChance: number): Curve | null {
  const spells = new Map<number, number>();
  for (const { start, end } of runs) {
    for (let t = start + 1, length = 1; t <= end; t++) {
      if (t < end && values[t] === values[t - 1]) length++;
      else if (length > 1) {
        spells.set(length, (spells.get(length) ?? 0) + 1);
        length = 1;
      }
    }
  }
  const excess = (lag: number): number =>
    [...spells].reduce((sum, [length, count]) => sum + count * Math.max(0, length - lag), 0) / n - tieChance;
  return excess(1) > 0.01 + 6 * Math.sqrt(tieChance / n) ? tabulateCurve(excess, n) : null;
}
