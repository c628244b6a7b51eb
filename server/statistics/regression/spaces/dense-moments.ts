import type { Span } from '../../numerics/span';
import type { Moments } from '../space';

/** Rows are taken this many at a time, so that their features stay in the cache. */
export const CHUNK = 128;

/** Calls `visit` with up to CHUNK rows at a time, as the spans that make them up. */
export function forEachChunk(spans: Span[], visit: (parts: Span[], count: number) => void): void {
  let parts: Span[] = [];
  let count = 0;
  for (const span of spans) {
    for (let start = span.start, end; start < span.end; start = end) {
      end = Math.min(span.end, start + CHUNK - count);
      parts.push({ start, end });
      if ((count += end - start) < CHUNK) continue;
      visit(parts, count);
      [parts, count] = [[], 0];
    }
  }
  if (count) visit(parts, count);
}

/** Writes (value − shift)·scale for the rows of a chunk, from `offset` on. */
export function copyChunk(
  values: Float64Array,
  parts: Span[],
  shift: number,
  scale: number,
  into: Float64Array,
  offset: number,
): void {
  for (const { start, end } of parts)
    for (let row = start; row < end; row++) into[offset++] = (values[row] - shift) * scale;
}

/** From the lower triangle of the Gram matrix of `size` features, with the constant at `one` and the target after it. */
export function momentsFromGram(gram: Float64Array, stride: number, size: number, one: number): Moments {
  const entries = new Float64Array(size * size);
  for (let i = 0; i < size; i++)
    for (let k = 0; k <= i; k++) entries[i * size + k] = gram[i * stride + i - k];
  const ones = one * stride;
  const targets = (one + 1) * stride;
  return {
    gram: { size, width: size, entries },
    cross: [gram.slice(ones, ones + size), gram.slice(targets, targets + size)],
    freeGram: [
      Float64Array.of(gram[ones + one], gram[targets + one]),
      gram.slice(targets + one, targets + one + 2),
    ],
  };
}
