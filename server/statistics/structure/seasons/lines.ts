import { powerSpectrum } from '../../numerics/fft';
import { applyHann } from '../../series/taper';
import { bridged, meanOf } from '../arrays';
import { ALIASED_HARMONICS, aliasOf } from './cycle';

/** A peak of the periodogram. */
export interface Line {
  /** In cycles over the whole series, so that the resolution is 1. */
  cycles: number;
  /** Its height over the spectrum around it. */
  ratio: number;
}

/** Fewer repeats cannot be told from a trend. */
export const FEWEST_CYCLES = 4;
const FALSE_ALARM = 0.005;
/** The median of the tapered ordinates around a peak is as steady as the mean of this many independent ones. */
const BACKGROUND_PAIRS = 16;
/** Fourier frequencies to each side that give the background. A Hann window spreads a line over the nearest. */
const BACKGROUND = { from: 2, to: 30 };
const MOST_LINES = 200;

/** Taking out the lag-1 correlation keeps slow movements from leaking into every frequency. */
function prewhitened(values: Float64Array): Float64Array {
  const x = bridged(values);
  const mean = meanOf(x);
  let products = 0;
  let squares = 0;
  for (let t = 1; t < x.length; t++) {
    products += (x[t] - mean) * (x[t - 1] - mean);
    squares += (x[t] - mean) ** 2;
  }
  const slope = Math.max(0, products / squares) || 0;
  for (let t = x.length - 1; t > 0; t--) x[t] = x[t] - mean - slope * (x[t - 1] - mean);
  return applyHann(x, 0);
}

/** The lines that are worth a closer look, highest first. */
export function linesOf(values: Float64Array): Line[] {
  const n = values.length;
  const size = 2 ** Math.ceil(Math.log2(1.5 * n));
  const power = powerSpectrum(prewhitened(values), size);
  const bin = size / n;
  const last = size / 2;
  const at = (j: number): number => power[j > last ? size - j : j];
  const threshold = BACKGROUND_PAIRS * Math.expm1(Math.log(n / 2 / FALSE_ALARM) / BACKGROUND_PAIRS);
  const around = new Float64Array(2 * BACKGROUND.to);

  /** From the median, which other lines do not move. */
  const backgroundAt = (j: number): number => {
    let count = 0;
    for (let k = BACKGROUND.from; k <= BACKGROUND.to && k < n / 4; k++) {
      const offset = Math.round(k * bin);
      if (j - offset >= bin) around[count++] = at(j - offset);
      if (j - offset >= bin || k <= 4 * BACKGROUND.from) around[count++] = at(j + offset);
    }
    return around.subarray(0, count).sort()[count >> 1] / Math.LN2;
  };
  /** Spares most peaks the sorting. */
  const towers = (j: number): boolean => {
    let lower = 0;
    for (let k = BACKGROUND.from; k < BACKGROUND.from + 8; k++)
      if (threshold * at(Math.min(size - 1, j + Math.round(k * bin))) < 2 * power[j]) lower++;
    return lower >= 4;
  };

  const lines: Line[] = [];
  for (let j = Math.floor(FEWEST_CYCLES * bin); j <= last; j++) {
    if (power[j] <= at(j - 1) || power[j] < at(j + 1) || !towers(j)) continue;
    const ratio = power[j] / backgroundAt(j);
    if (!(ratio > threshold)) continue;
    // The top of the parabola through three log ordinates.
    const offset =
      (0.5 * Math.log(at(j - 1) / at(j + 1))) / Math.log((at(j - 1) * at(j + 1)) / power[j] ** 2) || 0;
    lines.push({ cycles: (j + offset) / bin, ratio });
  }
  return lines.sort((a, b) => b.ratio - a.ratio).slice(0, MOST_LINES);
}

/** The standard error of a line's place: the Cramér-Rao bound, widened for the window, and the parabola's own error. */
const errorOf = ({ ratio }: Line): number => 0.6 / Math.sqrt(ratio) + 0.005;

/** The order of the line as a harmonic of `cycles`, which is known to within `error`; 0 if it is none. */
function orderOf(line: Line, cycles: number, error: number): number {
  const order = Math.round(line.cycles / cycles);
  return Math.abs(line.cycles - order * cycles) < Math.min(1, 4 * Math.hypot(errorOf(line), order * error))
    ? order
    : 0;
}

const MOST_SUBDIVISIONS = 24;
/** Of the harmonics up to the highest line, at least this share must show for a fundamental that does not. */
const DENSITY = 0.4;

/** The period whose harmonics account best for the line and for others, whole if the lines allow that. */
export function periodBehind(line: Line, lines: Line[], n: number, divisions = MOST_SUBDIVISIONS): number {
  const combOf = (division: number): { line: Line; order: number }[] =>
    lines
      .map((each) => ({ line: each, order: orderOf(each, line.cycles / division, errorOf(line) / division) }))
      .filter(({ order }) => order > 0 && order <= 4 * division + 8);
  let best = combOf(1);
  // The aliases of the line's own harmonics speak for no longer period, unless that is whole.
  const isAlias = (each: Line): boolean =>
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
