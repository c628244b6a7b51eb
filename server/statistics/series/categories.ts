import type { Series } from './series';

/** At most `count` categories. They are listed commonest first, so the rare ones share the last. */
export function withFewCategories(series: Series, count: number): Series {
  if ((series.levels?.length ?? 0) <= count) return series;
  return { ...series, values: series.values.map((value) => Math.min(value, count - 1)) };
}

/** 1 where the category is `code`, 0 where it is another, and NaN where it is missing. */
export function indicatorOf(codes: Float64Array, code: number): Float64Array {
  return codes.map((value) => (Number.isNaN(value) ? NaN : Number(value === code)));
}
