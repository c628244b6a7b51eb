import { extent, greatest, range, sum } from 'd3-array';
import type { Clock } from '../blocks/clock';
import { thinningInterval } from '../blocks/thinning';
import { estimateMixing, type MixingEstimate } from '../mixing/estimate';
import { laggedProducts } from '../numerics/autocovariance';
import { cutEvenly, type Span } from '../numerics/span';
import { standardised, summarise, type Summary } from '../numerics/summary';
import { extentOf } from '../numerics/survey';
import { minus } from '../series/arithmetic';
import { excerptRuns } from '../series/excerpt';
import type { DatedSeries } from '../series/panel';
import { rescaled } from '../series/rescale';
import type { Run } from '../series/series';
import { spreadRows, valuesAt } from './design';

/** Where the design's rows stand in time. They are in order of their ticks. */
export interface Placement {
  positions: Int32Array;
  /** The tick of each row. */
  clock: Clock;
  runs: Run[];
  /** The tick of each position, where the rows are a panel's that is cut by time. */
  dates?: Int32Array;
}

export interface Dependence extends MixingEstimate {
  /** It is much stronger in some stretches than in others, and the estimate is for the strongest. */
  uneven: boolean;
}

/** Most series forget well within this many rows, so a stretch of them shows the memory. */
const STRETCH_ROWS = 2 ** 13;
/** A longer series is screened at this many evenly spread stretches. Those that are mostly holes say too little. */
const SCREENED = { stretches: 25, lags: 64, leastFull: 1 / 4 };
/** No stationary series that forgets within a stretch has lag-1 correlations this far apart in two of them. */
const UNEVEN_CORRELATION = 0.5;
/** A stretch that leaves the verdict open grows by this many of its lengths on each side. */
const STRETCH_GROWTH = 8;
const INPUTS_EXAMINED = 3;

/** The rows' values back on the time grid, so that no pair closes a gap. */
export function onGrid(
  values: Float64Array,
  { positions, runs }: Pick<Placement, 'positions' | 'runs'>,
): Float64Array {
  const placed = new Float64Array(runs.at(-1)!.end).fill(NaN);
  for (let row = 0; row < values.length; row++) placed[positions[row]] = values[row];
  return placed;
}

interface Screened {
  stretch: Span;
  count: number;
  strength: number;
  lagOne: number;
}

/** A cheap look at a stretch, by the autocorrelations of its values and of their magnitudes about the overall mean. */
function screenStretch(grid: Float64Array, runs: Run[], stretch: Span, { mean, sd }: Summary): Screened {
  const scaled = rescaled(grid.subarray(stretch.start, stretch.end), mean, sd);
  const [ofValues, ofMagnitudes] = [
    scaled.map((value) => value || 0),
    standardised(scaled.map(Math.abs)),
  ].map((values) => {
    const products = laggedProducts(values, excerptRuns(runs, [stretch]), SCREENED.lags);
    return Array.from(products.slice(1), (product) => product / products[0] || 0);
  });
  const strength = sum([...ofValues, ...ofMagnitudes], (correlation) => correlation ** 2);
  return { stretch, count: extentOf(scaled).count, strength, lagOne: ofValues[0] };
}

function screen(grid: Float64Array, runs: Run[]): Screened[] {
  const overall = summarise(grid);
  const stretches = cutEvenly({ start: 0, end: grid.length }, Math.ceil(grid.length / STRETCH_ROWS));
  const screened = spreadRows([{ start: 0, end: stretches.length }], SCREENED.stretches).map((k) =>
    screenStretch(grid, runs, stretches[k], overall),
  );
  const fullest = Math.max(...screened.map(({ count }) => count));
  return screened.filter(({ count }) => count > SCREENED.leastFull * fullest);
}

/** Estimates β where the values depend on each other most, and on longer stretches until the verdict is settled. */
export function dependenceOf(values: Float64Array, placement: Placement, tick: () => void): Dependence {
  const { runs, dates } = placement;
  const grid = onGrid(values, placement);
  const screened = values.length > STRETCH_ROWS ? screen(grid, runs) : [];
  const [least = 0, most = 0] = extent(screened, ({ lagOne }) => lagOne);
  let { start, end } = greatest(screened, ({ strength }) => strength)?.stretch ?? {
    start: 0,
    end: grid.length,
  };
  for (;;) {
    const series: DatedSeries = {
      values: grid.subarray(start, end),
      runs: excerptRuns(runs, [{ start, end }]),
      dates: dates?.subarray(start, end),
    };
    const estimate = estimateMixing(series, { progress: tick });
    const settled = ['independent', 'mixing', 'periodic'].includes(estimate.verdict);
    if (settled || end - start === grid.length)
      return { ...estimate, uneven: most - least > UNEVEN_CORRELATION };
    const added = STRETCH_GROWTH * (end - start);
    start = Math.max(0, start - added);
    end = Math.min(grid.length, end + added);
  }
}

/** The rows that must lie between two others for them to be unrelated. */
export function memoryOf({ curve, n }: MixingEstimate): number {
  return thinningInterval(curve, n) - 1;
}

/** The indices of the few series that change least from row to row, beside their spread. */
export function mostPersistent(series: Float64Array[]): number[] {
  const persistence = series.map((values) => {
    const rows = spreadRows([{ start: 1, end: values.length }], STRETCH_ROWS);
    const [now, before] = valuesAt(
      [0, 1].map((lag) => ({ values, lag })),
      Int32Array.from(rows),
    );
    const ratio = summarise(minus(now, before)).sd / summarise(now).sd;
    return Math.abs(1 - ratio ** 2 / 2) || 0;
  });
  return range(series.length)
    .sort((a, b) => persistence[b] - persistence[a])
    .slice(0, INPUTS_EXAMINED);
}
