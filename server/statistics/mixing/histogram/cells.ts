import { rankingOf, tieEnd } from '../../numerics/ranks';
import type { Span } from '../../numerics/span';
import type { Series } from '../../series/series';
import { extentOf } from '../../numerics/survey';

export type Binning = 'width' | 'quantile';

/** The histogram cell at each position, from 0 to `count` − 1. `count` itself stands for missing. */
export interface Cells {
  ids: Int32Array;
  count: number;
}

/** The distinct values in order, if there are at most `limit`. */
function fewValues(values: Float64Array, limit: number): number[] | null {
  const seen = new Set<number>();
  for (let t = 0; t < values.length && seen.size <= limit; t++)
    if (values[t] === values[t]) seen.add(values[t]);
  return seen.size <= limit ? [...seen].sort((a, b) => a - b) : null;
}

function equalWidths(values: Float64Array, bins: number): Int32Array {
  const { min, max } = extentOf(values);
  const ids = new Int32Array(values.length);
  const range = max - min;
  for (let t = 0; t < values.length; t++) {
    const place = ((values[t] - min) / range) * bins;
    ids[t] = place < bins ? place : place >= bins ? bins - 1 : bins;
  }
  return ids;
}

/** Equal values share the bin of their middle rank. */
function equalCounts(values: Float64Array, bins: number): Int32Array {
  const ranking = rankingOf(values);
  const { order } = ranking;
  const ids = new Int32Array(values.length).fill(bins);
  for (let start = 0, end; start < order.length; start = end) {
    end = tieEnd(ranking, start);
    const bin = Math.floor(((start + end - 1) * bins) / (2 * order.length));
    for (let rank = start; rank < end; rank++) ids[order[rank]] = bin;
  }
  return ids;
}

/** Categories, and numbers with no more values than bins, are their own bins. */
export function binned({ values, levels }: Series, bins: number, binning: Binning): Cells {
  const distinct = fewValues(values, levels ? Infinity : bins);
  if (!distinct) return { ids: (binning === 'width' ? equalWidths : equalCounts)(values, bins), count: bins };
  const idOf = new Map(distinct.map((value, id) => [value, id]));
  const ids = new Int32Array(values.length);
  for (let t = 0; t < values.length; t++) ids[t] = idOf.get(values[t]) ?? distinct.length;
  return { ids, count: distinct.length };
}

/** The positions that are not missing, listed cell by cell, and where each cell's list starts. */
export function positionsByCell({ ids, count }: Cells): { positions: Int32Array; starts: Int32Array } {
  const starts = new Int32Array(count + 2);
  for (let t = 0; t < ids.length; t++) starts[ids[t] + 1]++;
  for (let cell = 0; cell <= count; cell++) starts[cell + 1] += starts[cell];
  const positions = new Int32Array(ids.length);
  const next = starts.slice();
  for (let t = 0; t < ids.length; t++) positions[next[ids[t]]++] = t;
  return { positions, starts };
}

/** Sets `later` to the cell `shift` positions on, which is missing beyond the end of a run. */
export function lookAhead({ ids, count }: Cells, shift: number, runs: Span[], later: Int32Array): Int32Array {
  later.fill(count);
  for (const { start, end } of runs)
    if (end - start > shift) later.set(ids.subarray(start + shift, end), start);
  return later;
}

/** Up to this many combinations, numbering all of them is cheaper than finding those that occur. */
const ALWAYS_DENSE = 256;

/** The cell of the pair (first at t, second at t + shift). Memory follows the length, not the number of combinations. */
function paired(first: Cells, second: Cells, shift: number, runs: Span[]): Cells {
  const later = lookAhead(second, shift, runs, new Int32Array(first.ids.length));
  const all = first.count * second.count;
  if (all <= ALWAYS_DENSE) {
    for (let t = 0; t < later.length; t++) {
      const missing = later[t] === second.count || first.ids[t] === first.count;
      later[t] = missing ? all : first.ids[t] * second.count + later[t];
    }
    return { ids: later, count: all };
  }
  const { positions, starts } = positionsByCell(first);
  const ids = new Int32Array(later.length).fill(-1);
  const assigned = new Int32Array(second.count).fill(-1);
  let count = 0;
  for (let cell = 0; cell < first.count; cell++) {
    for (let k = starts[cell], firstOfCell = count; k < starts[cell + 1]; k++) {
      const other = later[positions[k]];
      if (other === second.count) continue;
      if (assigned[other] < firstOfCell) assigned[other] = count++;
      ids[positions[k]] = assigned[other];
    }
  }
  for (let t = 0; t < ids.length; t++) if (ids[t] < 0) ids[t] = count;
  return { ids, count };
}

/** The cell of the `window` rows, of all columns together, that start at each position. */
export function windowCells(columns: Series[], window: number, bins: number, binning: Binning): Cells {
  const { runs } = columns[0];
  const row = columns.map((column) => binned(column, bins, binning)).reduce((a, b) => paired(a, b, 0, runs));
  let cells = row;
  for (let shift = 1; shift < window; shift++) cells = paired(cells, row, shift, runs);
  return cells;
}

export function cellShares({ ids, count }: Cells): Float64Array {
  const counts = new Uint32Array(count + 1);
  for (let t = 0; t < ids.length; t++) counts[ids[t]]++;
  return Float64Array.from(counts.subarray(0, count), (seen) => seen / (ids.length - counts[count]));
}
