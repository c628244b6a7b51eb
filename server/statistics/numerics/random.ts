import { randomLcg } from 'd3-random';

/** Uniform on [0, 1). The same seed gives the same stream on every machine. */
export function seededUniform(seed: number): () => number {
  // Neighbouring seeds of a linear congruential generator give related streams, so they are scattered.
  return randomLcg(Math.imul(seed, 0x9e3779b1) >>> 1);
}
