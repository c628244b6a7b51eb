import { type DenseExports, padded, withDenseArrays } from '../numerics/dense';
import { copyOf, zeros } from '../numerics/small-arrays';
import type { Span } from '../numerics/span';
import type { Moments } from './space';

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
      count += end - start;
      if (count < CHUNK) continue;
      visit(parts, count);
      parts = [];
      count = 0;
    }
  }
  if (count) visit(parts, count);
}

/** A column looked at `lag` positions back, as (value − shift)·scale. */
export interface Feature {
  values: Float64Array;
  lag: number;
  shift: number;
  scale: number;
}

/** Writes the feature at the positions of the parts, from `offset` on. */
export function writeFeature(
  { values, lag, shift, scale }: Feature,
  parts: Span[],
  into: Float64Array,
  offset: number,
): void {
  for (let k = 0; k < parts.length; k++) {
    const start = parts[k].start - lag;
    const count = parts[k].end - parts[k].start;
    if (shift === 0 && scale === 1 && count >= CHUNK) into.set(values.subarray(start, start + count), offset);
    else for (let row = 0; row < count; row++) into[offset + row] = (values[start + row] - shift) * scale;
    offset += count;
  }
}

/** From the lower triangle of the Gram matrix of `size` features, the target and the constant, in that order. */
export function momentsFromGram(gram: Float64Array, stride: number, size: number): Moments {
  const entries = zeros(size * size);
  for (let i = 0; i < size; i++)
    for (let k = 0; k <= i; k++) entries[i * size + k] = gram[i * stride + i - k];
  const targets = size * stride;
  const ones = targets + stride;
  return {
    gram: { size, width: size, entries },
    cross: [ones, targets].map((row) => copyOf(gram.subarray(row, row + size))),
    freeGram: [
      [gram[ones + size + 1], gram[ones + size]],
      [gram[ones + size], gram[targets + size]],
    ],
  };
}

/** The moments of the spans' rows. `write` puts feature j of a chunk's rows from j·CHUNK on, and the target last. */
type MomentsOf = (spans: Span[], write: (parts: Span[], into: Float64Array) => void) => Moments;

/** As `withDenseArrays`, and also lends a way to take the moments of `size` features. */
export function withDenseMoments<T>(
  size: number,
  lengths: number[],
  work: (momentsOf: MomentsOf, loops: DenseExports, arrays: Float64Array[]) => T,
): T {
  const stride = padded(size + 2);
  return withDenseArrays([stride * CHUNK, stride * stride, ...lengths], (loops, [chunk, gram, ...arrays]) => {
    const momentsOf: MomentsOf = (spans, write) => {
      gram.fill(0);
      chunk.fill(1, (size + 1) * CHUNK, (size + 2) * CHUNK);
      forEachChunk(spans, (parts, count) => {
        write(parts, chunk);
        // Rows are multiplied in pairs, and only the last chunk can have an odd one.
        if (count % 2) for (let j = 0; j < stride; j++) chunk[j * CHUNK + count] = 0;
        loops.addGram(chunk.byteOffset, gram.byteOffset, stride, CHUNK, count + (count % 2));
      });
      return momentsFromGram(gram, stride, size);
    };
    return work(momentsOf, loops, arrays);
  });
}
