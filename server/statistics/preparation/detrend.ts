import { summarise } from '../numerics/summary';

const MOST_PHASES = 400;

/** Each position's mean over the values of its phase. */
function phaseMeans(values: Float64Array, phaseAt: (t: number) => number, phases: number): Float64Array {
  const sums = new Float64Array(phases);
  const counts = new Float64Array(phases);
  values.forEach((value, t) => {
    if (Number.isNaN(value)) return;
    sums[phaseAt(t)] += value;
    counts[phaseAt(t)]++;
  });
  return values.map((_, t) => sums[phaseAt(t)] / counts[phaseAt(t)]);
}

/** Least squares on one slope and a level for each phase, so that neither a trend nor a season is taken for the other. */
function decompose(
  values: Float64Array,
  phaseAt: (t: number) => number,
  phases: number,
): { rest: Float64Array; slope: number } {
  const centred = (each: Float64Array): Float64Array =>
    phaseMeans(each, phaseAt, phases).map((mean, t) => each[t] - mean);
  const levels = centred(values);
  const times = centred(values.map((value, t) => (Number.isNaN(value) ? NaN : t)));
  const withTimes = (each: Float64Array): number =>
    each.reduce((sum, value, t) => sum + (value * times[t] || 0), 0);
  const slope = withTimes(levels) / withTimes(times) || 0;
  const rest = levels.map((level, t) => level - slope * times[t]);
  // What is left of an exact fit is rounding error, which would be analysed as if it were data.
  const { sd } = summarise(values);
  if (summarise(rest).sd >= 1e-10 * sd) return { rest, slope };
  return {
    rest: rest.map((value) => value * 0),
    slope: Math.abs(slope) * values.length < 1e-9 * sd ? 0 : slope,
  };
}

export function withoutLine(values: Float64Array): Float64Array {
  return decompose(values, () => 0, 1).rest;
}

/** Takes out the mean at each phase, and evens out the spread where that follows the season too. A trend stays. */
export function withoutSeason(values: Float64Array, period: number): Float64Array {
  const whole = Number.isInteger(period) && period <= values.length / 8;
  const phases = whole ? period : Math.max(2, Math.min(MOST_PHASES, Math.floor(Math.sqrt(values.length))));
  const phaseAt = (t: number): number => (whole ? t % period : Math.floor(((t / period) % 1) * phases));
  const { rest, slope } = decompose(values, phaseAt, phases);
  const spreads = phaseMeans(rest.map(Math.abs), phaseAt, phases);
  const { mean, sd } = summarise(spreads);
  // By chance alone, the spreads differ by about 0.75/√cycles of their mean.
  const uneven = sd > mean * Math.max(0.15, 2 * Math.sqrt(phases / values.length));
  return rest.map((value, t) => (uneven && value ? (value * mean) / spreads[t] : value) + slope * t);
}
