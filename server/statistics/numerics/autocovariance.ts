import { withFourier } from './fft';
import type { Span } from './span';

/** Its values are taken about this mean, or else about 0. */
export interface CentredSpan extends Span {
  mean?: number;
}

/** Up to this many products a row, a stretch is cheaper to multiply out than to transform. */
const DIRECT_LAGS = 4;
/** Shorter blocks cost more in calls than they save in arithmetic. */
const SHORTEST_BLOCK = 128;

function addDirectly(
  values: Float64Array,
  { start, end, mean = 0 }: CentredSpan,
  unit: number,
  sums: Float64Array,
): void {
  const centred: number[] = [];
  for (let t = start; t < end; t++) centred.push((values[t] - mean) / unit || 0);
  for (let lag = 0; lag < sums.length && lag < centred.length; lag++) {
    let sum = 0;
    for (let t = lag; t < centred.length; t++) sum += centred[t] * centred[t - lag];
    sums[lag] += sum;
  }
}

/** The spans cut into blocks, with an empty one before each span, so that no product joins two. */
function blocksOf(spans: CentredSpan[], length: number): Required<CentredSpan>[] {
  const blocks: Required<CentredSpan>[] = [];
  for (const { start, end, mean = 0 } of spans) {
    blocks.push({ start, end: start, mean });
    for (let from = start; from < end; from += length)
      blocks.push({ start: from, end: Math.min(end, from + length), mean });
  }
  return blocks;
}

/**
 * Each block is multiplied with itself and with the one before. The earlier half of the blocks travel as the real
 * parts and the later half as the imaginary parts: the real part of the complex sum is then the sum of both halves'.
 */
function addByTransform(values: Float64Array, spans: CentredSpan[], unit: number, sums: Float64Array): void {
  const length = 2 ** Math.ceil(Math.log2(Math.max(SHORTEST_BLOCK, sums.length - 1)));
  const size = 2 * length;
  const blocks = blocksOf(spans, length);
  const half = blocks.length >> 1;
  withFourier(size, [2 * size, 2 * size, 2 * size], (loops, twiddles, [total, ...spectra]) => {
    const totalAt = total.byteOffset;
    const spectraAt = spectra.map(({ byteOffset }) => byteOffset);
    const load = ({ start, end, mean }: Required<CentredSpan>, spectrum: number, offset: number): void => {
      spectra[spectrum].set(values.subarray(start, end), offset);
      loops.centre(spectraAt[spectrum] + offset * Float64Array.BYTES_PER_ELEMENT, end - start, mean, unit);
    };
    for (let k = 0; k <= half; k++) {
      const current = k % 2;
      spectra[current].fill(0);
      load(blocks[k], current, 0);
      if (k + half < blocks.length) load(blocks[k + half], current, size);
      loops.transform(spectraAt[current], size, twiddles);
      if (k > 0) loops.addSpectra(totalAt, spectraAt[current], spectraAt[1 - current], size);
    }
    // The total is the conjugate of the sums' spectrum, so a forward transform inverts it.
    loops.reorder(totalAt, size);
    loops.transform(totalAt, size, twiddles);
    loops.reorder(totalAt, size);
    for (let lag = 0; lag < sums.length; lag++) sums[lag] += total[lag] / size;
  });
}

/**
 * Σ x(t)·x(t + lag) within the spans, for lags 0 to `maxLag`, where x is in multiples of `unit` and is 0 if missing.
 * Transforms blocks as long as the largest lag, so time is n·log(maxLag) and memory follows maxLag.
 */
export function laggedProducts(
  values: Float64Array,
  spans: CentredSpan[],
  maxLag: number,
  unit = 1,
): Float64Array {
  const sums = new Float64Array(maxLag + 1);
  const direct = ({ start, end }: Span): boolean =>
    (end - start) * Math.min(maxLag, (end - start) / 2) <=
    DIRECT_LAGS * Math.max(end - start, 2 * maxLag, 2 * SHORTEST_BLOCK);
  for (const span of spans) if (direct(span)) addDirectly(values, span, unit, sums);
  const long = spans.filter((span) => !direct(span));
  if (long.length > 0) addByTransform(values, long, unit, sums);
  return sums;
}
