import { greatest, sum } from 'd3-array';
import type { Series } from '../series/series';
import { type Curve, tabulateCurve } from './curve';

/** Repeats exceed chance by this much, and by these standard errors, or they are not counted. */
const CLEAR_EXCESS = { least: 0.01, errors: 6 };
/** Values are held if this share of the rows lie in spells of whole holds. */
const HELD_SHARE = 0.95;

/** How many spells of an unchanged value there are of each length from 2 on. */
export type Spells = Map<number, number>;

/** The next position from `from` on whose value is that of the one before, or `end`. */
function nextRepeat(values: Float64Array, from: number, end: number): number {
  let t = from;
  while (t < end && values[t] !== values[t - 1]) t++;
  return t;
}

export function spellsOf({ values, runs }: Series): Spells {
  const spells: Spells = new Map();
  for (const { start, end } of runs) {
    for (let t = nextRepeat(values, start + 1, end); t < end; t = nextRepeat(values, t, end)) {
      const first = t - 1;
      while (t < end && values[t] === values[first]) t++;
      spells.set(t - first, (spells.get(t - first) ?? 0) + 1);
    }
  }
  return spells;
}

/**
 * A rejected Metropolis step or a stuck sensor repeats a value exactly. β(a) is at least the chance of staying
 * put for a rows, less the chance that unrelated rows agree. Null unless repeats clearly exceed chance.
 */
export function repeatsCurve(spells: Spells, n: number, tieChance: number): Curve | null {
  const excess = (lag: number): number =>
    sum(spells, ([length, count]) => count * Math.max(0, length - lag)) / n - tieChance;
  return excess(1) > CLEAR_EXCESS.least + CLEAR_EXCESS.errors * Math.sqrt(tieChance / n)
    ? tabulateCurve(excess, n)
    : null;
}

/** Where each value is held for the same number of rows, as after forward filling: that number, and one row of each. */
export function heldValues(
  series: Series,
  spells: Spells,
  n: number,
): { hold: number; distinct: Series } | null {
  const [hold] = greatest(spells, ([, count]) => count) ?? [0];
  if (!(sum(spells, ([length, count]) => (length % hold ? 0 : length * count)) > HELD_SHARE * n)) return null;
  const edge = (position: number): number => Math.ceil(position / hold);
  const runs = series.runs
    .map(({ start, end, group }) => ({ start: edge(start), end: edge(end), group }))
    .filter(({ start, end }) => start < end);
  return { hold, distinct: { ...series, runs, values: series.values.filter((_, t) => t % hold === 0) } };
}
