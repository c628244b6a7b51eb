import type { DatedSeries } from './panel';

export interface Deseasoned {
  series: DatedSeries;
  seasons: number[];
}

export const deseasoned: (series: DatedSeries, times?: Float64Array | null) => Deseasoned = (series) => ({
  series,
  seasons: [],
});
