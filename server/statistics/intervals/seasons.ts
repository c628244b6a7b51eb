import type { DatedSeries } from './panel';
export interface Deseasoned {
  series: DatedSeries;
  seasons: number[];
}
export function deseasoned(series: DatedSeries, _times?: Float64Array | null): Deseasoned {
  return { series, seasons: [] };
}
