import { thinningInterval } from '../blocks/thinning';
import { estimateMixing, type MixingEstimate } from '../mixing/estimate';
import { laggedProducts } from '../numerics/autocovariance';
import { standardised } from '../numerics/summary';
import { excerptRuns } from '../series/excerpt';
import type { Run, Series } from '../series/series';

/** Where the design's rows stand in time. */
export interface Placement {
  positions: Int32Array;
  runs: Run[];
}

/** Most series forget well within this many rows, and then the rest need not be looked at. */
const EXCERPT_ROWS = 2 ** 13;
const INPUTS_EXAMINED = 3;

/** The first rows' values back on the time grid, so that no pair closes a gap. */
function inTime(values: Float64Array, { positions, runs }: Placement, rows = values.length): Series {
  const from = positions[0];
  const to = positions[rows - 1] + 1;
  const placed = new Float64Array(to - from).fill(NaN);
  for (let row = 0; row < rows; row++) placed[positions[row] - from] = values[row];
  return { values: placed, runs: excerptRuns(runs, [{ start: from, end: to }]) };
}

export function mixingOf(values: Float64Array, placement: Placement, tick: () => void): MixingEstimate {
  for (let rows = EXCERPT_ROWS; ; rows *= 16) {
    const estimate = estimateMixing(inTime(values, placement, Math.min(rows, values.length)), {
      progress: tick,
    });
    const settled =
      estimate.verdict === 'independent' || estimate.verdict === 'mixing' || estimate.verdict === 'periodic';
    if (settled || rows >= values.length) return estimate;
  }
}

/** The rows that must lie between two others for them to be unrelated. */
export function memoryOf({ curve, n }: MixingEstimate): number {
  return thinningInterval(curve, n) - 1;
}

/** The indices of the few inputs whose lag-1 correlation is highest. */
export function mostPersistent(inputs: Float64Array[]): number[] {
  const persistence = inputs.map((values) => {
    const scaled = standardised(values.subarray(0, EXCERPT_ROWS));
    const [variance, covariance] = laggedProducts(scaled, [{ start: 0, end: scaled.length }], 1);
    return Math.abs(covariance / variance) || 0;
  });
  return [...inputs.keys()].sort((a, b) => persistence[b] - persistence[a]).slice(0, INPUTS_EXAMINED);
}
