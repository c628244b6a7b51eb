import { realTransform } from '../../numerics/fft';

/**
 * The series' variance, split over bands of frequency from 0 to π. The bands come in twos, as the hot loops take them:
 * cos ω, sin ω, log |1 − e^(iω)|², which the long-memory parameter multiplies, the share of [0, π], and the variance.
 */
export interface Spectrum {
  pairs: number;
  bands: Float64Array;
}

const FIELDS = 5;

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
  const density = new Float64Array(cells);
  for (let j = 0; j < cells; j++) density[j] = output[2 * (2 * j + 1)];
  return density;
}

/** Merges cells into at least `count` bands, but keeps the low frequencies, where long memory shows, apart. */
export function inBands(density: Float64Array, count: number): Spectrum {
  const cells = density.length;
  const edges = [0];
  for (let start = 0; start < cells;) {
    start = Math.min(cells, start + Math.max(1, Math.floor(Math.min(cells / count, start / 16))));
    edges.push(start);
  }
  const pairs = edges.length >> 1;
  const bands = new Float64Array(2 * FIELDS * pairs);
  for (let band = 0; band + 1 < edges.length; band++) {
    const omega = (Math.PI * (edges[band] + edges[band + 1])) / (2 * cells);
    const at = 2 * FIELDS * (band >> 1) + (band % 2);
    bands[at] = Math.cos(omega);
    bands[at + 2] = Math.sin(omega);
    bands[at + 4] = 2 * Math.log(2 * Math.sin(omega / 2));
    bands[at + 6] = (edges[band + 1] - edges[band]) / cells;
    for (let j = edges[band]; j < edges[band + 1]; j++) bands[at + 8] += density[j] / cells;
  }
  return { pairs, bands };
}
