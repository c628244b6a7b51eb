import { powerSpectrum } from '../../numerics/fft';
import { applyHann } from '../../series/taper';

/** A peak of the periodogram that stands above its neighbours by more than chance allows. */
export interface SpectralLine {
  /** In rows. */
  period: number;
  /** Its share of the variance, if the values have variance 1. */
  share: number;
  /** It stands above its nearest neighbours, so its phase holds throughout. Otherwise it may be a passing resonance. */
  steady: boolean;
  power: number;
}

/** The chance that noise gives a line at any frequency. */
const FALSE_ALARM = 2e-3;
/** In Fourier bins: a Hann window spreads a line over two to each side. */
const NEIGHBOURS = { from: 2.5, near: 11, wide: 40 };
/** A fainter cycle changes no advice. */
export const FAINTEST_CYCLE = 0.002;
/** A line with fewer cycles in the series has no neighbours below it to be compared with. */
const FEWEST_CYCLES = 4;
/** Zeros are added to at least this multiple of the length, so that no line falls between two ordinates. */
export const PADDING = 1.5;

/** Of centred values with no NaN, strongest first. */
export function spectralLines(values: Float64Array): SpectralLine[] {
  const n = values.length;
  const size = 2 ** Math.ceil(Math.log2(PADDING * n));
  const power = powerSpectrum(applyHann(values.slice(), 0.5), size);
  const bin = size / n;
  const last = size / 2;
  const below = new Float64Array(power.length + 1);
  for (let j = 0; j < power.length; j++) below[j + 1] = below[j] + power[j];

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

  const lines: SpectralLine[] = [];
  for (let j = Math.ceil(FEWEST_CYCLES * bin); j <= last; j++) {
    const left = power[j - 1];
    const right = power[j < last ? j + 1 : j - 1];
    const share = ((j > last - bin ? 4 : 8) * power[j]) / (n * n);
    if (power[j] <= left || power[j] < right || share < FAINTEST_CYCLE) continue;
    const steady = standsOut(j, NEIGHBOURS.near);
    if (!steady && !standsOut(j, NEIGHBOURS.wide)) continue;
    // The vertex of a parabola through the three log ordinates.
    const offset = (0.5 * Math.log(left / right)) / Math.log((left * right) / power[j] ** 2) || 0;
    lines.push({ period: size / (j + offset), share, steady, power: power[j] });
  }
  return lines.sort((a, b) => b.power - a.power);
}
