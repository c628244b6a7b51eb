import type { Span } from '../numerics/span';
import { longestRun } from '../series/series';
import { coarseCodes, type Coded, excerpt, MISSING } from './coded';
import { nextLag } from './curve';
import { withPairWorkspace } from '../numerics/pair-counts';

/** A lag at which a plain table of past against future shows more than noise. β is at least this. */
export interface LagBound {
  lag: number;
  beta: number;
}

/** A summary of the rows ending at each position, and of those starting there. */
interface View {
  cells: number;
  /** How many of the cells occur. */
  seen: number;
  length: number;
  /** The table of past against future, in which the last row and column are for missing. The future wraps around. */
  count(runs: Span[], lag: number): Uint32Array;
}

export const TABLE_ROWS = 2 ** 15;
const SHIFTS = 12;
/** In normal deviates. Some 200 tables are looked at, and a false one does the more harm the further its lag. */
const significantAt = (lag: number): number => 4 + 0.5 * Math.log(lag);

function withView(coded: Coded, [bins, window]: number[], work: (view: View) => void): void {
  const { of, size } = coarseCodes(coded, bins);
  const cells = size ** window;
  const { length } = coded.codes;
  withPairWorkspace(6 * length + 4 * (cells + 1) ** 2 + 256, ({ exports, allocate }) => {
    const past = allocate(Uint16Array, length).fill(cells);
    const future = allocate(Uint16Array, 2 * length).fill(cells);
    const table = allocate(Uint32Array, (cells + 1) ** 2);
    const occurs = new Uint8Array(cells);
    for (const { start, end } of coded.runs) {
      for (let t = start, cell = 0, known = 0; t < end; t++) {
        const code = of[coded.codes[t]];
        known = code === MISSING ? 0 : known + 1;
        cell = known ? (cell * size + code) % cells : 0;
        if (known >= window) occurs[(past[t] = future[t - window + 1] = cell)] = 1;
      }
    }
    future.copyWithin(length, 0, length);
    const count: View['count'] = (runs, lag) => {
      table.fill(0);
      for (const { start, end } of runs)
        exports.countPairs(
          past.byteOffset + 2 * start,
          future.byteOffset + 2 * (start + lag),
          end - start - lag,
          cells + 1,
          table.byteOffset,
        );
      return table;
    };
    work({ cells, seen: occurs.reduce((sum, flag) => sum + flag), length, count });
  });
}

/** Each is a number of bins and a window. */
function shapesFor(coded: Coded): number[][] {
  const side = Math.sqrt(coded.n / 10);
  const shapes = [
    [3, 1],
    [Math.min(20, Math.floor(side)), 1],
    [Math.min(4, Math.floor(Math.sqrt(side))), 2],
    [2, Math.min(4, Math.floor(Math.log2(side)))],
  ];
  const usable = shapes.filter(([bins, window]) => bins >= 2 && window >= 1);
  const cells = usable.map(([bins, window]) => coarseCodes(coded, bins).size ** window);
  return usable.filter((_, i) => cells[i] > 1 && (i !== 1 || cells[i] > cells[0]));
}

/** The table's distance from the product of its margins: half the L1 norm, and the G statistic for each pair. */
function measure(
  { cells: size, count }: View,
  runs: Span[],
  lag: number,
): { distance: number; g: number; pairs: number } {
  const counts = count(runs, lag);
  const rows = new Float64Array(size);
  const columns = new Float64Array(size);
  let pairs = 0;
  let distance = 0;
  let g = 0;
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      rows[i] += counts[i * (size + 1) + j];
      columns[j] += counts[i * (size + 1) + j];
    }
    pairs += rows[i];
  }
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) {
      const seen = counts[i * (size + 1) + j];
      const expected = (rows[i] * columns[j]) / pairs;
      distance += Math.abs(seen - expected);
      if (seen) g += 2 * seen * Math.log(seen / expected);
    }
  }
  return { distance: distance / (2 * pairs), g, pairs };
}

/** G without dependence, as a scaled χ² matched to far circular shifts of the future against the past. */
function nullLaw(view: View): { mean: number; freedom: number } {
  const { length } = view;
  const values = Array.from({ length: SHIFTS }, (_, k) => {
    const shift = Math.floor(length * (0.15 + (0.7 * (k + 0.618 * Math.sin(k) ** 2)) / SHIFTS));
    return measure(view, [{ start: 0, end: length + shift }], shift).g;
  });
  const shiftedMean = values.reduce((sum, g) => sum + g) / SHIFTS;
  const variance = values.reduce((sum, g) => sum + (g - shiftedMean) ** 2, 0) / (SHIFTS - 1);
  const cells = (view.seen - 1) ** 2;
  const mean = Math.max(shiftedMean, cells);
  return { mean, freedom: Math.max(1, Math.min(cells, (2 * mean * mean) / variance)) };
}

/**
 * Looks at small tables of past against future, with no model. Any such table has a β no larger than the
 * series', and its sampling noise is taken out in quadrature. `extraLags` are looked at beside the usual ones.
 */
export function tableBounds(whole: Coded, extraLags: number[]): LagBound[] {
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
  for (const shape of shapesFor(coded))
    withView(coded, shape, (view) => {
      const { mean, freedom } = nullLaw(view);
      for (const lag of lags) {
        const { distance, g, pairs } = measure(view, coded.runs, lag);
        // Wilson and Hilferty's normal approximation to χ².
        const deviate = (Math.cbrt(g / mean) - 1 + 2 / (9 * freedom)) / Math.sqrt(2 / (9 * freedom));
        if (pairs < coded.n / 8 || !(deviate > significantAt(lag))) continue;
        strongestAt.set(lag, Math.max(strongestAt.get(lag) ?? 0, distance * Math.sqrt(1 - mean / g)));
      }
    });
  return [...strongestAt].map(([lag, beta]) => ({ lag, beta })).sort((a, b) => a.lag - b.lag);
}
