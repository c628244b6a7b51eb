import { groupSpans, type Series } from './series';

/** At each position, how many rows its series has had before it. */
export function rowsSinceStart(series: Series): Float64Array {
  const elapsed = new Float64Array(series.values.length);
  for (const { start, end } of groupSpans(series)) for (let t = start; t < end; t++) elapsed[t] = t - start;
  return elapsed;
}

/** At each position, the value `lag` rows before. NaN where that would cross a break. */
export function earlierValues({ values, runs }: Series, lag: number): Float64Array {
  const earlier = new Float64Array(values.length).fill(NaN);
  for (const { start, end } of runs)
    if (end - start > lag) earlier.set(values.subarray(start, end - lag), start + lag);
  return earlier;
}
