import { sum } from 'd3-array';
import { type Peak, type Periodogram, periodogramOf } from '../../structure/seasons/periodogram';

/** A peak of the periodogram that stands above the mean of its neighbours by more than chance allows. */
export interface SpectralLine extends Peak {
  /** Its share of the variance, if the values have variance 1. */
  share: number;
  /** It stands above its nearest neighbours, so its phase holds throughout. Otherwise it may be a passing resonance. */
  steady: boolean;
}

/** The chance that noise gives a line at any frequency. */
const FALSE_ALARM = 2e-3;
/** The test below asks for about twice this height over the neighbours, so lower peaks are not put to it. */
const LEAST_RATIO = 9;
/** In Fourier bins: a Hann window spreads a line over two to each side. */
const NEIGHBOURS = { from: 2.5, near: 11, wide: 40 };
/** A fainter cycle changes no advice. */
export const FAINTEST_CYCLE = 0.002;

/** An F test of ordinate j against those within `width` bins. What the highest frequency cuts off is made up below. */
function standsOut({ power, bin }: Periodogram, j: number, width: number, n: number): boolean {
  const inner = Math.ceil(NEIGHBOURS.from * bin);
  const outer = Math.floor(Math.min(width * bin, j - bin));
  if (outer <= inner) return false;
  const above = power.subarray(j + inner, j + outer + 1);
  const below = power.subarray(Math.max(0, j - 2 * outer - 1 + inner + above.length), j - inner + 1);
  const count = below.length + above.length;
  const background = (sum(below) + sum(above)) / count;
  // Tapered ordinates are related to their neighbours, which halves the degrees of freedom.
  const freedom = count / bin / 2;
  const ratio = power[j] / background / (j > power.length - 1 - bin ? 2 : 1);
  return freedom * Math.log1p(ratio / freedom) > Math.log(n / FALSE_ALARM);
}

/** Of centred values with no NaN, strongest first. */
export function spectralLines(values: Float64Array): SpectralLine[] {
  const n = values.length;
  const periodogram = periodogramOf(values, LEAST_RATIO);
  const { power, bin, peaks } = periodogram;
  return peaks
    .flatMap((peak) => {
      const { index } = peak;
      // A wave at the highest frequency is its own mirror image.
      const share = ((index > power.length - 1 - bin ? 4 : 8) * power[index]) / (n * n);
      if (share < FAINTEST_CYCLE) return [];
      const steady = standsOut(periodogram, index, NEIGHBOURS.near, n);
      const stands = steady || standsOut(periodogram, index, NEIGHBOURS.wide, n);
      return stands ? [{ ...peak, share, steady }] : [];
    })
    .sort((a, b) => power[b.index] - power[a.index]);
}
