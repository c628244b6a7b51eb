/** The positions [start, end). */
export interface Span {
  start: number;
  end: number;
}

/** Cuts a span into `count` consecutive ones whose lengths differ by at most 1. */
export function cutEvenly({ start, end }: Span, count: number): Span[] {
  const edge = (k: number): number => start + Math.round((k * (end - start)) / count);
  return Array.from({ length: count }, (_, k) => ({ start: edge(k), end: edge(k + 1) }));
}

/** 0, 1, 2 and so on. */
export function firstPositions(count: number): Int32Array {
  const positions = new Int32Array(count);
  for (let k = 0; k < count; k++) positions[k] = k;
  return positions;
}
