import { powerSpectrum } from '../../numerics/fft';
import { batchMeans } from '../../series/batches';
import { tapered } from '../filters';
import { runLoop } from '../loops';
import { headOf } from '../sample';

/** A local maximum of the periodogram. */
export interface Peak {
  /** Its ordinate. */
  index: number;
  /** In cycles over the whole series, so that the resolution is 1. */
  cycles: number;
  /** Its height over the spectrum around it, which is read from the median, as other lines do not move that. */
  ratio: number;
}

export interface Periodogram {
  power: Float64Array;
  /** Ordinates to a Fourier frequency. */
  bin: number;
  peaks: Peak[];
}

/** Fewer repeats cannot be told from a trend. */
export const FEWEST_CYCLES = 4;
/** Zeros are added to at least this multiple of the length, so that no line falls between two ordinates. */
const PADDING = 1.5;
/** This many rows, padded, fill a transform of 2¹⁵. */
const SCREEN_ROWS = Math.floor(2 ** 15 / PADDING);
/** In multiples of those rows. Up to here, two screens cost about as much as the search. */
const SCREENED_ABOVE = 3;
/** More than the ordinates that give a peak's background. */
const MOST_NEIGHBOURS = 64;

/** The place of the top of the parabola through three log ordinates, from the middle one. */
function vertexOffset(left: number, middle: number, right: number): number {
  return (0.5 * Math.log(left / right)) / Math.log((left * right) / middle ** 2) || 0;
}

/** Of centred values with no holes, under Hann's window, with the peaks whose ratio is above the `leastRatio`. */
export function periodogramOf(values: Float64Array, leastRatio: number): Periodogram {
  const n = values.length;
  const size = 2 ** Math.ceil(Math.log2(PADDING * n));
  const bin = size / n;
  const power = powerSpectrum(tapered(values), size);
  // The median of an exponential law is ln 2 times its mean.
  const [found] = runLoop('findPeaks', {
    inputs: [power, Math.floor(FEWEST_CYCLES * bin), bin, n, leastRatio / Math.LN2],
    results: [size / 2],
    scratch: [MOST_NEIGHBOURS],
  });
  const peaks: Peak[] = [];
  for (let k = 0; found[k] > 0; k += 2) {
    const index = found[k];
    const offset = vertexOffset(power[index - 1], power[index], power[index + 1] ?? power[index - 1]);
    peaks.push({ index, cycles: (index + offset) / bin, ratio: (power[index] * Math.LN2) / found[k + 1] });
  }
  return { power, bin, peaks };
}

/**
 * The lines that `find` gives. A long series is searched only if it shows some in its start, where short periods
 * would, or in its batch means, where long ones would.
 */
export function screenedLines<Line>(values: Float64Array, find: (values: Float64Array) => Line[]): Line[] {
  const width = Math.ceil(values.length / SCREEN_ROWS);
  const worthSearching =
    width <= SCREENED_ABOVE ||
    find(values.subarray(...headOf(values, SCREEN_ROWS))).length > 0 ||
    find(batchMeans(values, width)).length > 0;
  return worthSearching ? find(values) : [];
}
