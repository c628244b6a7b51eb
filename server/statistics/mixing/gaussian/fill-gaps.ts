import { randomNormal } from 'd3-random';
import { factorise, solveFactorised } from '../../numerics/banded';
import { seededUniform } from '../../numerics/random';
import type { Span } from '../../numerics/span';

/** Values with room for the missing ones, which `gaps` lists in order. */
export interface Gappy {
  values: Float64Array;
  runs: Span[];
  gaps: number[];
}

/**
 * Draws the missing values from their law under an autoregression, given all the rest. That law's precision
 * matrix is banded, since only values within `ar.length` of each other share an innovation.
 */
export function fillGaps(
  { values, runs, gaps }: Gappy,
  ar: number[],
  innovationSd: number,
  seed: number,
): void {
  const filter = [1, ...ar.map((c) => -c)];
  const size = gaps.length;
  const width = filter.length;
  const normal = randomNormal.source(seededUniform(seed))(0, innovationSd);
  const entries = new Float64Array(size * width);
  const right = new Float64Array(size);
  for (const t of gaps) values[t] = 0;

  let first = 0;
  let next = 0;
  for (const { start, end } of runs) {
    for (let t = start; t < end; t++) {
      while (next < size && gaps[next] <= t) next++;
      while (first < next && gaps[first] < Math.max(start, t - ar.length)) first++;
      if (first === next) continue;
      // Least squares on innovations with fresh noise added is an exact draw (Papandreou and Yuille, 2010).
      let innovation = normal();
      for (let k = 0; k < width && k <= t - start; k++) innovation -= filter[k] * values[t - k];
      for (let i = first; i < next; i++) {
        const weight = filter[t - gaps[i]];
        right[i] += weight * innovation;
        for (let j = first; j <= i; j++) entries[i * width + i - j] += weight * filter[t - gaps[j]];
      }
    }
  }
  const factor = factorise({ size, width, entries });
  // Each missing value has weight 1 in its own innovation, so only a broken model can make this singular.
  if (!factor) throw new Error('The missing values have no law under this autoregression.');
  const drawn = solveFactorised(factor, right);
  for (let i = 0; i < size; i++) values[gaps[i]] = drawn[i];
}
