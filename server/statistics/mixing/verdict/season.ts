import { powerSpectrum } from '../../numerics/fft';
import { longestRun } from '../../series/series';
import type { Centred } from '../gaussian/burg';
import { correlogram } from '../gaussian/correlogram';
import { asCentred, type Outline } from './outline';
import type { Echo } from '../echo';

export interface Season {
  /** In rows. */
  period: number;
  /** The share of the rows' variance in the cycle. */
  share: number;
  /** The phase holds through the whole series. Otherwise the cycle may be a passing resonance. */
  steady: boolean;
}

/** Padded by half, this many rows fill a transform of 2¹⁵. */
const MAX_ROWS = 21_845;
const FALSE_ALARM = 2e-3;
/** In Fourier bins: a Hann window spreads a line over two to each side. */
const NEIGHBOURS = { from: 2.5, near: 11, wide: 40 };
const SMALLEST_SHARE = 0.002;

interface Line extends Season {
  power: number;
}

/** Peaks of the periodogram that stand above their neighbours by more than chance allows, strongest first. */
function spectralLines(values: Float64Array): Line[] {
  const n = values.length;
  const size = 2 ** Math.ceil(Math.log2(1.5 * n));
  const tapered = values.map((value, t) => value * Math.sin((Math.PI * (t + 0.5)) / n) ** 2);
  const power = powerSpectrum(tapered, size);
  const bin = size / n;
  const last = size / 2;
  const below = new Float64Array(power.length + 1);
  power.forEach((value, j) => (below[j + 1] = below[j] + value));

  const standsOut = (j: number, width: number): boolean => {
    const inner = Math.ceil(NEIGHBOURS.from * bin);
    const outer = Math.floor(Math.min(width * bin, j - bin));
    const rightFrom = Math.min(last + 1, j + inner);
    const rightTo = Math.min(last + 1, j + outer + 1);
    const leftFrom = Math.max(0, j - 2 * outer - 1 + inner + rightTo - rightFrom);
    const count = j - inner + 1 - leftFrom + rightTo - rightFrom;
    const background = (below[j - inner + 1] - below[leftFrom] + below[rightTo] - below[rightFrom]) / count;
    // Tapered ordinates are related to their neighbours, which halves the degrees of freedom of the F test.
    const freedom = count / bin / 2;
    const ratio = power[j] / background / (j > last - bin ? 2 : 1);
    return outer > inner && freedom * Math.log1p(ratio / freedom) > Math.log(n / FALSE_ALARM);
  };

  const lines: Line[] = [];
  for (let j = Math.ceil(4 * bin); j <= last; j++) {
    const left = power[j - 1];
    const right = power[j < last ? j + 1 : j - 1];
    const share = ((j > last - bin ? 4 : 8) * power[j]) / (n * n);
    if (power[j] <= left || power[j] < right || share < SMALLEST_SHARE) continue;
    const steady = standsOut(j, NEIGHBOURS.near);
    if (!steady && !standsOut(j, NEIGHBOURS.wide)) continue;
    const offset = (0.5 * Math.log(left / right)) / Math.log((left * right) / power[j] ** 2) || 0;
    lines.push({ period: size / (j + offset), share, steady, power: power[j] });
  }
  return lines.sort((a, b) => b.power - a.power);
}

/** The strongest line may be a harmonic of the season. A period within the resolution of a whole number is whole. */
function fundamental(lines: Line[], n: number): Season {
  const [top] = lines;
  const harmonic = (line: Line, period: number): boolean =>
    Math.abs(n / line.period - (Math.round(period / line.period) * n) / period) <
    0.5 + (0.1 * period) / line.period;
  const strong = lines.filter(({ power }) => power > 0.1 * top.power).slice(0, 24);
  const explained = (period: number): number =>
    strong.filter((line) => period > 0.9 * line.period && harmonic(line, period)).length;
  let period = top.period;
  for (let multiple = 2; multiple * top.period < n / 4 && multiple <= 30; multiple++) {
    if (
      explained(multiple * top.period) > explained(period) &&
      explained(multiple * top.period) === strong.length
    ) {
      period = multiple * top.period;
    }
  }
  const whole = Math.round(period);
  const steady = strong.some((line) => line.steady);
  return { period: Math.abs(n / period - n / whole) < 0.3 ? whole : period, share: top.share, steady };
}

/** A strong cycle of which the series holds few, so that it is as good as steady: the correlation swings back. */
function slowCycle({ means, rowsPerCell, variance }: Outline): Season | null {
  const { correlations } = correlogram(asCentred(means));
  const down = correlations.findIndex((rho) => rho < 0);
  const up = correlations.findIndex((rho, lag) => lag > down && rho > 0);
  if (down < 2 || up < 0) return null;
  let peak = up;
  for (let lag = up; lag < correlations.length && correlations[lag] > 0; lag++) {
    if (correlations[lag] > correlations[peak]) peak = lag;
  }
  const height = correlations[peak];
  const trough = Math.min(...correlations.subarray(down, up));
  const coherence = -peak / Math.log(Math.min(height, 0.999));
  const lasts =
    height > 0.45 && height - trough > 0.8 && 2.8 * peak < means.length && means.length < 25 * coherence;
  return lasts && height * variance > 0.1
    ? { period: peak * rowsPerCell, share: height * variance, steady: true }
    : null;
}

function blockMeans(values: Float64Array, rows: number): Float64Array {
  const means = new Float64Array(Math.floor(values.length / rows));
  for (let k = 0, t = 0; k < means.length; k++) {
    let sum = 0;
    for (const end = t + rows; t < end; t++) sum += values[t];
    means[k] = sum / rows;
  }
  return means;
}

/** Phase is lost at a break, so lines are looked for in the longest run. */
function smoothSeason({ values, runs }: Centred, outline: Outline): Season | null {
  const { start, end } = longestRun(runs);
  const scores = values.subarray(start, end);
  // A long series is screened by its start, for short periods, and by its block means, for long ones.
  const rows = Math.ceil(scores.length / MAX_ROWS);
  const screens = rows > 2 ? [scores.subarray(0, MAX_ROWS), blockMeans(scores, rows)] : [];
  const worthIt =
    scores.length >= 16 && (rows <= 2 || screens.some((values) => spectralLines(values).length > 0));
  const lines = worthIt ? spectralLines(scores) : [];
  const line = lines.length ? fundamental(lines, scores.length) : null;
  const cycle = slowCycle(outline);
  if (!line || !cycle) return line ?? cycle;
  const same = Math.abs(Math.log(line.period / cycle.period)) < 0.1;
  return same || line.share > cycle.share ? { ...line, steady: line.steady || same } : cycle;
}

/** A sharp cycle spreads over many faint lines. So does an echo that fades, whose lines are then no season. */
export function findSeason(scores: Centred, outline: Outline, echo: Echo | null): Season | null {
  const smooth = smoothSeason(scores, outline);
  if (!echo || (smooth && smooth.share > 0.4 * echo.size)) return smooth;
  return echo.survival === 1 ? { period: echo.lag, share: echo.size, steady: true } : null;
}
