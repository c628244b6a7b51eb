import { realTransform } from '../../numerics/fft';

/** The series' variance, split over bands of frequency from 0 to π. */
export interface Spectrum {
  cos: Float64Array;
  sin: Float64Array;
  /** log |1 − e^(iω)|², which the long-memory parameter multiplies. */
  logDifference: Float64Array;
  /** The band's share of [0, π]. */
  width: Float64Array;
  variance: Float64Array;
}

/** Keeps the first half of the lags as they are and lets the rest fade, so that no ringing is left. */
function flatTop(lag: number, reach: number): number {
  return 2 * lag <= reach ? 1 : Math.sin((Math.PI * lag) / (reach + 1)) ** 2;
}

/** The spectral density at ω = π(j + ½)/cells. */
export function spectralDensity(correlations: Float64Array): Float64Array {
  const reach = correlations.length - 1;
  const cells = 2 ** Math.ceil(Math.log2(Math.max(reach + 1, 64) - 1));
  const input = new Float64Array(4 * cells);
  correlations.forEach((rho, lag) => (input[lag] = (lag ? 2 : 1) * rho * flatTop(lag, reach)));
  const output = realTransform(input);
  return Float64Array.from({ length: cells }, (_, j) => output[2 * (2 * j + 1)]);
}

/** Merges cells into at least `bands` bands, but keeps the low frequencies, where long memory shows, apart. */
export function inBands(density: Float64Array, bands: number): Spectrum {
  const cells = density.length;
  const frequency: number[] = [];
  const width: number[] = [];
  const variance: number[] = [];
  for (let start = 0, end; start < cells; start = end) {
    end = Math.min(cells, start + Math.max(1, Math.floor(Math.min(cells / bands, start / 16))));
    let sum = 0;
    for (let j = start; j < end; j++) sum += density[j];
    frequency.push((Math.PI * (start + end)) / (2 * cells));
    width.push((end - start) / cells);
    variance.push(sum / cells);
  }
  const omega = Float64Array.from(frequency);
  return {
    cos: omega.map(Math.cos),
    sin: omega.map(Math.sin),
    logDifference: omega.map((w) => 2 * Math.log(2 * Math.sin(w / 2))),
    width: Float64Array.from(width),
    variance: Float64Array.from(variance),
  };
}
