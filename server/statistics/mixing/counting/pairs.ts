import { deviation, mean } from 'd3-array';
import { type Coded, MISSING } from '../coded';

/** Sets `weights` to 1 at each row that has a value and a partner `lag` rows on in its run, and to 0 elsewhere. */
export function markPairs({ codes, runs, n }: Coded, lag: number, weights: Float32Array): number {
  let pairs = 0;
  weights.fill(0);
  for (const { start, end } of runs) {
    if (end - start <= lag) continue;
    weights.fill(1, start, end - lag);
    pairs += end - lag - start;
  }
  if (n === codes.length) return pairs;
  for (let t = 0; t < codes.length; t++) {
    if (weights[t] && (codes[t] === MISSING || codes[t + lag] === MISSING)) {
      weights[t] = 0;
      pairs--;
    }
  }
  return pairs;
}

/** With a smaller share of rows that have a next row, the features see too little. */
const LEAST_UNBROKEN = 0.6;
/** Breaks are regular if the stretches between them vary by less than this share of their mean; random ones vary by about 1. */
const REGULAR_SPREAD = 0.5;
/** Regular breaks at this share of the rows or less do no harm. */
const RARE_BREAKS = 0.02;

/**
 * Whether holes and breaks would spoil the count, given `markPairs` at lag 1. Regular ones, such as weekends,
 * show in the features of both sides, and so link past and future like a cycle.
 */
export function tooBroken(neighbours: Float32Array, unbroken: number): boolean {
  if (unbroken < LEAST_UNBROKEN) return true;
  if (unbroken >= 1 - RARE_BREAKS) return false;
  const stretches: number[] = [];
  for (let t = 0; t < neighbours.length; t++) {
    if (neighbours[t] && !neighbours[t - 1]) stretches.push(0);
    if (neighbours[t]) stretches[stretches.length - 1]++;
  }
  return stretches.length > 1 && deviation(stretches)! < REGULAR_SPREAD * mean(stretches)!;
}
