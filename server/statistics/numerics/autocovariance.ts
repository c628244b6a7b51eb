import type { Span } from './span';
import { transformOfSize } from './fft';

/** Below this many products a stretch is cheaper to multiply out than to transform. */
const DIRECT_LAGS = 12;

function addDirectly(values: Float64Array, { start, end }: Span, sums: Float64Array): void {
  for (let lag = 0; lag < sums.length && lag < end - start; lag++) {
    let sum = 0;
    for (let t = start + lag; t < end; t++) sum += values[t] * values[t - lag];
    sums[lag] += sum;
  }
}

/** Adds the spectrum of a block against itself, and of the block before against it, shifted by half the size. */
function addSpectra(total: Float64Array, current: Float64Array, previous: Float64Array, block: number): void {
  for (let j = 0, sign = 1; j <= 2 * block; j += 2, sign = -sign) {
    const real = current[j];
    const imaginary = current[j + 1];
    total[j] +=
      real * real + imaginary * imaginary + sign * (previous[j] * real + previous[j + 1] * imaginary);
    total[j + 1] += sign * (previous[j] * imaginary - previous[j + 1] * real);
  }
}

/**
 * Σ x(t)·x(t + lag) within the spans, for lags 0 to `maxLag`. The values hold no NaN.
 * Transforms blocks as long as the largest lag, so time is n·log(maxLag) and memory follows maxLag.
 */
export function laggedProducts(values: Float64Array, spans: Span[], maxLag: number): Float64Array {
  const sums = new Float64Array(maxLag + 1);
  const direct = ({ start, end }: Span): boolean =>
    maxLag <= DIRECT_LAGS || (end - start) ** 2 < 2 * DIRECT_LAGS * maxLag;
  for (const span of spans) if (direct(span)) addDirectly(values, span, sums);
  const long = spans.filter((span) => !direct(span));
  if (long.length === 0) return sums;

  const block = 2 ** Math.ceil(Math.log2(maxLag));
  const fft = transformOfSize(2 * block);
  const input = new Float64Array(2 * block);
  const total = new Float64Array(4 * block);
  let current = new Float64Array(4 * block);
  let previous = new Float64Array(4 * block);
  for (const { start, end } of long) {
    previous.fill(0);
    for (let from = start; from < end; from += block) {
      if (end - from < block) input.fill(0);
      input.set(values.subarray(from, Math.min(end, from + block)));
      fft.realTransform(current, input);
      addSpectra(total, current, previous, block);
      [current, previous] = [previous, current];
    }
  }
  fft.completeSpectrum(total);
  fft.inverseTransform(current, total);
  return sums.map((sum, lag) => sum + current[2 * lag]);
}
