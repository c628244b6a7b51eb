import type { Span } from '../numerics/span';

/** The stretches from `from` to before `end` in which the value, and that `lag` positions back, are present. */
export function presentSpans(values: Float64Array, from: number, end: number, lag = 0): Span[] {
  const spans: Span[] = [];
  for (let start = from, t = from; t <= end; t++) {
    if (t < end && values[t] === values[t] && values[t - lag] === values[t - lag]) continue;
    if (start < t) spans.push({ start, end: t });
    start = t + 1;
  }
  return spans;
}

/** The first `count` positions of the spans, and the others. */
export function splitAfter(spans: Span[], count: number): [Span[], Span[]] {
  const first: Span[] = [];
  const others: Span[] = [];
  let left = count;
  for (const { start, end } of spans) {
    const cut = Math.max(start, Math.min(end, start + left));
    if (start < cut) first.push({ start, end: cut });
    if (cut < end) others.push({ start: cut, end });
    left -= cut - start;
  }
  return [first, others];
}
