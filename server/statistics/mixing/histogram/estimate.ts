import { mean } from 'd3-array';
import type { Series } from '../../series/series';
import { type Binning, type Cells, windowCells } from './cells';
import { type Distances, distancesFrom } from './distance';

export interface HistogramSettings {
  window: number;
  bins: number;
  binning: Binning;
}

export interface HistogramEstimate {
  /** From lag 1; NaN at a lag that has no pair of windows. */
  beta: number[];
  cells: Cells;
  /** What the estimator reports with the dependence taken out. */
  floor(): number;
}

/**
 * β̂ᵈ(a) of McDonald, Shalizi and Schervish (2011), eq. 4. The lag runs from the last row of the past window to
 * the first of the future one (eq. 3).
 */
export function histogramEstimate(
  columns: Series[],
  { window, bins, binning }: HistogramSettings,
  maxLag: number,
  progress?: (fraction: number) => void,
): HistogramEstimate {
  const cells = windowCells(columns, window, bins, binning);
  const distances = distancesFrom(cells);
  const beta = distances(cells.ids, columns[0].runs, { first: window, count: maxLag }, progress);
  return { beta, cells, floor: () => noiseFloor(cells, distances) };
}

/** Far apart and in no simple ratio, so that no season lines up with several of them. */
const SHIFTS = [0.237, 0.331, 0.419, 0.563, 0.647, 0.781];

/** By far circular shifts of the future against the past. */
function noiseFloor({ ids }: Cells, distances: Distances): number {
  const rotated = new Int32Array(ids.length);
  const found = SHIFTS.map((share) => {
    const shift = Math.floor(share * ids.length);
    rotated.set(ids.subarray(shift));
    rotated.set(ids.subarray(0, shift), ids.length - shift);
    return distances(rotated, [{ start: 0, end: ids.length }], { first: 0, count: 1 })[0];
  });
  return mean(found) ?? 1;
}
