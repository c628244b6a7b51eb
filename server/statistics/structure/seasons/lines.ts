import { despiked, prewhitened } from '../filters';
import { ALIASED_HARMONICS, aliasOf } from './cycle';
import { FEWEST_CYCLES, type Peak, periodogramOf } from './periodogram';

/** The chance that noise gives a line at any frequency. */
const FALSE_ALARM = 0.005;
/** The median of the tapered ordinates around a peak is as steady as the mean of this many independent ones. */
const BACKGROUND_PAIRS = 16;
const MOST_LINES = 200;

/** The lines that are worth a closer look, highest first. */
export function linesOf(values: Float64Array): Peak[] {
  const threshold =
    BACKGROUND_PAIRS * Math.expm1(Math.log(values.length / 2 / FALSE_ALARM) / BACKGROUND_PAIRS);
  // Taking out the lag-1 correlation keeps slow movements from leaking into every frequency.
  const { peaks } = periodogramOf(prewhitened(despiked(values)), threshold);
  return peaks.sort((a, b) => b.ratio - a.ratio).slice(0, MOST_LINES);
}

/** The standard error of a line's place: the Cramér-Rao bound, widened for the window, and the parabola's own error. */
const errorOf = ({ ratio }: Peak): number => 0.6 / Math.sqrt(ratio) + 0.005;

/** The order of the line as a harmonic of `cycles`, which is known to within `error`; 0 if it is none. */
function orderOf(line: Peak, cycles: number, error: number): number {
  const order = Math.round(line.cycles / cycles);
  return Math.abs(line.cycles - order * cycles) < Math.min(1, 4 * Math.hypot(errorOf(line), order * error))
    ? order
    : 0;
}

const MOST_SUBDIVISIONS = 24;
/** Of the harmonics up to the highest line, at least this share must show for a fundamental that does not. */
const DENSITY = 0.4;

/** The period whose harmonics account best for the line and for others, whole if the lines allow that. */
export function periodBehind(line: Peak, lines: Peak[], n: number, divisions = MOST_SUBDIVISIONS): number {
  const combOf = (division: number): { line: Peak; order: number }[] =>
    lines
      .map((each) => ({ line: each, order: orderOf(each, line.cycles / division, errorOf(line) / division) }))
      .filter(({ order }) => order > 0 && order <= 4 * division + 8);
  let best = combOf(1);
  // The aliases of the line's own harmonics speak for no longer period, unless that is whole.
  const isAlias = (each: Peak): boolean =>
    Array.from({ length: ALIASED_HARMONICS }, (_, k) => k + 1).some(
      (order) =>
        2 * order * line.cycles > n &&
        Math.abs(each.cycles - aliasOf(order * line.cycles, n)) <
          4 * Math.hypot(errorOf(each), order * errorOf(line)),
    );
  const ownLines = new Set([...best.map((each) => each.line), ...lines.filter(isAlias)]);
  for (let division = 2; division <= divisions && line.cycles / division >= FEWEST_CYCLES; division++) {
    const comb = combOf(division);
    const orders = comb.map(({ order }) => order);
    const dense =
      orders.filter((order) => order <= 2 * division).length >=
      DENSITY * Math.min(2 * division, Math.max(...orders));
    const period = (division * n) / line.cycles;
    const whole = Math.abs(period - Math.round(period)) < (4 * period * errorOf(line)) / line.cycles;
    if (
      dense &&
      (whole || comb.some((each) => !ownLines.has(each.line))) &&
      comb.length >= best.length + (orders.includes(1) ? 1 : 2)
    )
      best = comb;
  }
  const weightOf = ({ line: each, order }: (typeof best)[number]): number => (order / errorOf(each)) ** 2;
  const weight = best.reduce((sum, each) => sum + weightOf(each), 0);
  const cycles =
    best.reduce((sum, each) => sum + (weightOf(each) * each.line.cycles) / each.order, 0) / weight;
  const whole = Math.round(n / cycles);
  return Math.abs(n / whole - cycles) < 3.5 / Math.sqrt(weight) ? whole : n / cycles;
}
