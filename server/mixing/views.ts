import { longestRun, type Run } from '../series/series';
import { coarseCodes, type Coded, excerpt, MISSING } from './coded';
import { nextLag } from './curve';

/** A lag at which a plain table of past against future shows more than noise. β is at least this. */
export interface Reading {
  lag: number;
  beta: number;
}

/** A summary of the rows ending at each position, and of those starting there. */
interface View {
  past: Uint8Array;
  future: Uint8Array;
  size: number;
}

export const TABLE_ROWS = 2 ** 15;
const SHIFTS = 12;
/** In normal deviates. Some 200 tables are looked at, and a false one does the more harm the further its lag. */
const significantAt = (lag: number): number => 4 + 0.5 * Math.log(lag);

function windowView(coded: Coded, bins: number, window: number): View {
  const { of, size } = coarseCodes(coded, bins);
  const cells = size ** window;
  const [past, future] = [coded.codes.map(() => MISSING), coded.codes.map(() => MISSING)];
  for (const { start, end } of coded.runs) {
    for (let t = start, cell = 0, known = 0; t < end; t++) {
      const code = of[coded.codes[t]];
      known = code === MISSING ? 0 : known + 1;
      cell = known ? (cell * size + code) % cells : 0;
      if (known >= window) past[t] = future[t - window + 1] = cell;
    }
  }
  return { past, future, size: cells };
}

function viewsOf(coded: Coded): View[] {
  const side = Math.sqrt(coded.n / 10);
  const shapes = [
    [3, 1],
    [Math.min(20, Math.floor(side)), 1],
    [Math.min(4, Math.floor(Math.sqrt(side))), 2],
    [2, Math.min(4, Math.floor(Math.log2(side)))],
  ];
  const views = shapes
    .filter(([bins, window]) => bins >= 2 && window >= 1)
    .map(([bins, window]) => windowView(coded, bins, window));
  return views.filter(({ size }, i) => size > 1 && (i !== 1 || size > views[0].size));
}

/** The table's distance from the product of its margins: half the L1 norm, and the G statistic for each pair. */
function measure(
  { past, future, size }: View,
  runs: Run[],
  lag: number,
): { distance: number; g: number; pairs: number } {
  const counts = new Uint32Array(size * 256);
  for (const { start, end } of runs) {
    for (let t = start; t < end - lag; t++)
      if (past[t] !== MISSING) counts[(past[t] << 8) | future[t + lag]]++;
  }
  const [rows, columns] = [new Float64Array(size), new Float64Array(size)];
  let [pairs, distance, g] = [0, 0, 0];
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      rows[i] += counts[(i << 8) | j];
      columns[j] += counts[(i << 8) | j];
    }
    pairs += rows[i];
  }
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      const seen = counts[(i << 8) | j];
      const expected = (rows[i] * columns[j]) / pairs;
      distance += Math.abs(seen - expected);
      if (seen) g += 2 * seen * Math.log(seen / expected);
    }
  }
  return { distance: distance / (2 * pairs), g, pairs };
}

/** G without dependence, as a scaled χ² matched to far circular shifts of the future against the past. */
function nullLaw(view: View): { mean: number; freedom: number } {
  const length = view.past.length;
  const future = new Uint8Array(2 * length);
  future.set(view.future);
  future.set(view.future, length);
  const values = Array.from({ length: SHIFTS }, (_, k) => {
    const shift = Math.floor(length * (0.15 + (0.7 * (k + 0.618 * Math.sin(k) ** 2)) / SHIFTS));
    return measure({ ...view, future }, [{ start: 0, end: length + shift, group: 0 }], shift).g;
  });
  const shiftedMean = values.reduce((sum, g) => sum + g) / SHIFTS;
  const variance = values.reduce((sum, g) => sum + (g - shiftedMean) ** 2, 0) / (SHIFTS - 1);
  const cells = (new Set(view.past).add(MISSING).size - 2) ** 2;
  const mean = Math.max(shiftedMean, cells);
  return { mean, freedom: Math.max(1, Math.min(cells, (2 * mean * mean) / variance)) };
}

/**
 * Looks at small tables of past against future, with no model. Any such table has a β no larger than the
 * series', and its sampling noise is taken out in quadrature. `extraLags` are looked at beside the usual ones.
 */
export function significantReadings(whole: Coded, extraLags: number[]): Reading[] {
  const coded = excerpt(whole, TABLE_ROWS);
  const { start, end } = longestRun(coded.runs);
  const longest = end - start;
  const lags = new Set(extraLags.filter((lag) => lag < longest / 2));
  for (
    let lag = 1;
    lag <= Math.min(longest / 2, coded.n / 10, 2048);
    lag = lag < 32 ? lag + 1 : nextLag(nextLag(lag))
  ) {
    lags.add(lag);
  }
  const strongestAt = new Map<number, number>();
  for (const view of viewsOf(coded)) {
    const { mean, freedom } = nullLaw(view);
    for (const lag of lags) {
      const { distance, g, pairs } = measure(view, coded.runs, lag);
      // Wilson and Hilferty's normal approximation to χ².
      const deviate = (Math.cbrt(g / mean) - 1 + 2 / (9 * freedom)) / Math.sqrt(2 / (9 * freedom));
      if (pairs < coded.n / 8 || !(deviate > significantAt(lag))) continue;
      strongestAt.set(lag, Math.max(strongestAt.get(lag) ?? 0, distance * Math.sqrt(1 - mean / g)));
    }
  }
  return [...strongestAt].map(([lag, beta]) => ({ lag, beta })).sort((a, b) => a.lag - b.lag);
}
