import type { Series } from '../../series/series';
import { type Binning, type Cells, windowCells } from './cells';
import { distancesBetween } from './distance';

export interface HistogramSettings {
  window: number;
  bins: number;
  binning: Binning;
}

export interface HistogramEstimate {
  /** From lag 1; NaN at a lag that has no pair of windows. */
  beta: number[];
  cells: Cells;
}

/**
 * β̂ᵈ(a) of McDonald, Shalizi and Schervish (2011), eq. 4. The lag runs from the last row of the past window to
 * the first of the future one (eq. 3).
 */
export function histogramEstimate(
  columns: Series[],
  { window, bins, binning }: HistogramSettings,
  maxLag: number,
  progress: (fraction: number) => void = () => {},
): HistogramEstimate {
  const cells = windowCells(columns, window, bins, binning);
  const beta = distancesBetween(
    cells,
    cells.ids,
    columns[0].runs,
    { first: window, count: maxLag },
    progress,
  );
  return { beta, cells };
}

/** Far apart and in no simple ratio, so that no season lines up with several of them. */
const SHIFTS = [0.237, 0.331, 0.419, 0.563, 0.647, 0.781];

/** What the estimator reports with the dependence taken out, by far circular shifts of the future against the past. */
export function histogramFloor(cells: Cells): number {
  const { ids } = cells;
  const rotated = new Int32Array(ids.length);
  const distances = SHIFTS.map((share) => {
    const shift = Math.floor(share * ids.length);
    rotated.set(ids.subarray(shift));
    rotated.set(ids.subarray(0, shift), ids.length - shift);
    return distancesBetween(cells, rotated, [{ start: 0, end: ids.length }], { first: 0, count: 1 })[0];
  }).filter((distance) => !Number.isNaN(distance));
  return distances.length ? distances.reduce((sum, distance) => sum + distance) / distances.length : 1;
}
