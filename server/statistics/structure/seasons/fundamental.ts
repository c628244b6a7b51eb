import { range, sum } from 'd3-array';
import { ALIASED_HARMONICS, aliasOf } from './cycle';
import { FEWEST_CYCLES, type Peak } from './periodogram';

/** The lines that lie on the harmonics of one frequency, each with its order. */
type Comb = { line: Peak; order: number }[];

/** A line may be a harmonic of up to this order, as an hour is of a day. */
const HIGHEST_ORDER = 24;
/** Of the harmonics up to the highest line, at least this share must show for a fundamental that does not. */
const DENSITY = 0.4;
/** In standard errors: how far a line may lie from a harmonic, and a period from the whole number that it is given as. */
const TOLERANCE = { harmonic: 4, whole: 3.5 };
/** A line's place has the Cramér-Rao bound, widened for the window, and the error of the parabola that gave it. */
const ERROR = { ofUnitRatio: 0.6, ofParabola: 0.005 };
/** A comb reaches this many times as far as its line, and so many orders more. Beyond that, lines fit by chance. */
const REACH = { times: 4, more: 8 };

const errorOf = ({ ratio }: Peak): number => ERROR.ofUnitRatio / Math.sqrt(ratio) + ERROR.ofParabola;

const toleranceFor = (other: Peak, multiple: number, line: Peak): number =>
  TOLERANCE.harmonic * Math.hypot(errorOf(other), multiple * errorOf(line));

/** The comb in which the line has this order. */
function combOf(line: Peak, own: number, lines: Peak[]): Comb {
  const cycles = line.cycles / own;
  return lines.flatMap((other) => {
    const order = Math.round(other.cycles / cycles);
    const fits =
      Math.abs(other.cycles - order * cycles) < Math.min(1, toleranceFor(other, order / own, line));
    return fits && order > 0 && order <= REACH.times * own + REACH.more ? [{ line: other, order }] : [];
  });
}

/** Whether the other is one of the line's harmonics that are under two rows long, folded back. */
function isAliasOf(line: Peak, other: Peak, n: number): boolean {
  return range(1, ALIASED_HARMONICS + 1).some(
    (order) =>
      2 * order * line.cycles > n &&
      Math.abs(other.cycles - aliasOf(order * line.cycles, n)) < toleranceFor(other, order, line),
  );
}

function isDense(comb: Comb, own: number): boolean {
  const orders = comb.map(({ order }) => order);
  return (
    orders.filter((order) => order <= 2 * own).length >= DENSITY * Math.min(2 * own, Math.max(...orders))
  );
}

/** The mean of what the lines say, weighted by their precision. It is whole if they allow that. */
function periodOf(comb: Comb, n: number): number {
  const weightOf = ({ line, order }: Comb[number]): number => (order / errorOf(line)) ** 2;
  const weight = sum(comb, weightOf);
  const cycles = sum(comb, (each) => (weightOf(each) * each.line.cycles) / each.order) / weight;
  const whole = Math.round(n / cycles);
  return Math.abs(n / whole - cycles) < TOLERANCE.whole / Math.sqrt(weight) ? whole : n / cycles;
}

/** The line's own period in a series of n rows, made more exact by its harmonics among the lines. */
export const ownPeriod = (line: Peak, lines: Peak[], n: number): number =>
  periodOf(combOf(line, 1, lines), n);

/** The shortest period whose harmonics are all the lines, as a week's are of a daily and a weekly cycle. */
export function commonPeriod(line: Peak, lines: Peak[], n: number): number | null {
  for (let own = 1; own <= HIGHEST_ORDER && line.cycles / own >= FEWEST_CYCLES; own++) {
    const comb = combOf(line, own, lines);
    if (comb.length === lines.length) return periodOf(comb, n);
  }
  return null;
}

/** The period whose harmonics account best for the line, which is one of the lines, and for others. */
export function fundamentalPeriod(line: Peak, lines: Peak[], n: number): number {
  let best = combOf(line, 1, lines);
  // The line's own harmonics and their aliases speak for no longer period, unless that is whole.
  const its = new Set([
    ...best.map((each) => each.line),
    ...lines.filter((other) => isAliasOf(line, other, n)),
  ]);
  for (let own = 2; own <= HIGHEST_ORDER && line.cycles / own >= FEWEST_CYCLES; own++) {
    const comb = combOf(line, own, lines);
    const period = (own * n) / line.cycles;
    const whole =
      Math.abs(period - Math.round(period)) < (TOLERANCE.harmonic * period * errorOf(line)) / line.cycles;
    // A fundamental that does not show itself has to account for two more lines.
    const gainNeeded = comb.some(({ order }) => order === 1) ? 1 : 2;
    const gains =
      comb.length >= best.length + gainNeeded && (whole || comb.some((each) => !its.has(each.line)));
    if (gains && isDense(comb, own)) best = comb;
  }
  return periodOf(best, n);
}
