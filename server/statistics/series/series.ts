import type { Span } from '../numerics/span';
import { extentOf } from '../numerics/survey';

/** One unbroken stretch of time. */
export interface Run extends Span {
  /** Index of the ticker, chain or episode. A long hole splits a group into several runs. */
  group: number;
}

/**
 * Values on a regular time grid, and their breaks. A lag is a distance in positions within one run:
 * a missing value is NaN and keeps its place, and no pair is made across runs.
 */
export interface Series {
  values: Float64Array;
  /** In order; together they cover every position. */
  runs: Run[];
  /** Set for categories: the values 0, 1, ... stand for these names and have no order. */
  levels?: string[];
  /** The groups are chains that should share one distribution, rather than different things. */
  chains?: boolean;
}

export function unbrokenSeries(values: Float64Array): Series {
  return { values, runs: [{ start: 0, end: values.length, group: 0 }] };
}

export function countPresent({ values }: Series): number {
  return extentOf(values).count;
}

/** The positions that each group spans. */
export function groupSpans({ runs }: Series): Run[] {
  const spans: Run[] = [];
  for (const run of runs) {
    const last = spans.at(-1);
    if (last?.group === run.group) last.end = run.end;
    else spans.push({ ...run });
  }
  return spans;
}

export function longestRun(runs: Span[]): Span {
  return runs.reduce((longest, run) => (run.end - run.start > longest.end - longest.start ? run : longest));
}
