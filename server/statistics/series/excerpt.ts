import type { Span } from '../numerics/span';
import type { Run } from './series';

/** The runs of an excerpt that lays these stretches end to end. No run joins two stretches. */
export function excerptRuns(runs: Run[], stretches: Span[]): Run[] {
  const kept: Run[] = [];
  let laid = 0;
  for (const stretch of stretches) {
    const shift = laid - stretch.start;
    for (const run of runs) {
      const start = Math.max(run.start, stretch.start);
      const end = Math.min(run.end, stretch.end);
      if (start < end) kept.push({ start: start + shift, end: end + shift, group: run.group });
    }
    laid += stretch.end - stretch.start;
  }
  return kept;
}
