import { withFourier } from './fft';
import type { Span } from './span';

/** Up to this many products a row, a stretch is cheaper to multiply out than to transform. */
const DIRECT_LAGS = 4;
/** Shorter blocks cost more in calls than they save in arithmetic. */
const SHORTEST_BLOCK = 128;

function addDirectly(values: Float64Array, { start, end }: Span, sums: Float64Array): void {
  for (let lag = 0; lag < sums.length && lag < end - start; lag++) {
    let sum = 0;
    for (let t = start + lag; t < end; t++) sum += values[t] * values[t - lag];
    sums[lag] += sum;
  }
}

/** The spans cut into blocks, with an empty one before each span, so that no product joins two. */
function blocksOf(spans: Span[], length: number): Span[] {
  const blocks: Span[] = [];
  for (const { start, end } of spans) {
    blocks.push({ start, end: start });
    for (let from = start; from < end; from += length)
      blocks.push({ start: from, end: Math.min(end, from + length) });
  }
  return blocks;
}

/**
 * Each block is multiplied with itself and with the one before. The earlier half of the blocks travel as the real
 * parts and the later half as the imaginary parts: the real part of the complex sum is then the sum of both halves'.
 */
function addByTransform(values: Float64Array, spans: Span[], sums: Float64Array): void {
  const length = 2 ** Math.ceil(Math.log2(Math.max(SHORTEST_BLOCK, sums.length - 1)));
  const size = 2 * length;
  const blocks = blocksOf(spans, length);
  const half = blocks.length >> 1;
  withFourier(size, [2 * size, 2 * size, 2 * size], (loops, twiddles, [total, ...spectra]) => {
    const totalAt = total.byteOffset;
    const spectraAt = spectra.map(({ byteOffset }) => byteOffset);
    for (let k = 0; k <= half; k++) {
      const current = spectra[k % 2].fill(0);
      const early = blocks[k];
      const late = blocks[k + half];
      current.set(values.subarray(early.start, early.end));
      if (late) current.set(values.subarray(late.start, late.end), size);
      loops.transform(spectraAt[k % 2], size, twiddles);
      if (k > 0) loops.addSpectra(totalAt, spectraAt[k % 2], spectraAt[1 - (k % 2)], size);
    }
    // The total is the conjugate of the sums' spectrum, so a forward transform inverts it.
    loops.reorder(totalAt, size);
    loops.transform(totalAt, size, twiddles);
    loops.reorder(totalAt, size);
    for (let lag = 0; lag < sums.length; lag++) sums[lag] += total[lag] / size;
  });
}

/**
 * Σ x(t)·x(t + lag) within the spans, for lags 0 to `maxLag`. The values hold no NaN.
 * Transforms blocks as long as the largest lag, so time is n·log(maxLag) and memory follows maxLag.
 */
export function laggedProducts(values: Float64Array, spans: Span[], maxLag: number): Float64Array {
  const sums = new Float64Array(maxLag + 1);
  const direct = ({ start, end }: Span): boolean =>
    (end - start) * Math.min(maxLag, (end - start) / 2) <=
    DIRECT_LAGS * Math.max(end - start, 2 * maxLag, 2 * SHORTEST_BLOCK);
  for (const span of spans) if (direct(span)) addDirectly(values, span, sums);
  const long = spans.filter((span) => !direct(span));
  if (long.length > 0) addByTransform(values, long, sums);
  return sums;
}
