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
