import normalQuantile from '@stdlib/stats-base-dists-normal-quantile';
import { seededUniform } from '../numerics/random';
import { indicatorOf } from '../series/categories';
import type { Series } from '../series/series';
import { meanOf, minus } from '../series/arithmetic';
import { goodnessOf } from './goodness';
import type { Cycles } from './cycles-to-try';
import { fittedMean, meanParts, structureOf } from './mean-parts';
import { type Split, STATES_SHARE } from './split';
import { removesAnything, type StructureChoices, unionOf } from './structure';

/** The commonest categories are followed one by one, and the others together. */
const CLASSES = 6;
const LEAST_CHANCE = 1e-3;

/**
 * Fits the chance of each category through time. The remainder is the normal score of a random point within the
 * observed category's share of the unit interval, which has the same distribution at every row.
 */
export function splitCategories(
  { values, levels }: Series,
  cycles: Cycles,
  choices: StructureChoices,
  seed: number,
): Split | null {
  const classes = Math.min(CLASSES, levels!.length);
  const codes = values.map((code) => Math.min(code, classes - 1));
  const fits = Array.from({ length: classes }, (_, code) => {
    const indicator = indicatorOf(codes, code);
    const parts = meanParts(indicator, cycles, { ...choices, log: false, burnIn: 0 });
    const moves = removesAnything({ ...structureOf(parts), differenced: false });
    const chances = moves ? fittedMean(parts) : new Float64Array(codes.length).fill(meanOf(indicator));
    const states =
      parts.level.shifts.length > 0 &&
      goodnessOf(indicator, minus(indicator, chances)).explained > STATES_SHARE;
    // Categories have no differences, so a share that wanders stays in the remainder.
    return { structure: { ...structureOf(parts), differenced: false }, chances, states };
  });
  const structure = unionOf(fits.map((fit) => fit.structure));
  if (!removesAnything(structure) || fits.some(({ states }) => states)) return null;

  const uniform = seededUniform(seed);
  const remainder = codes.map((code, t) => {
    let below = 0;
    let total = 0;
    for (let other = 0; other < classes; other++) {
      const chance = Math.max(LEAST_CHANCE, fits[other].chances[t]);
      if (other <= code) below += other < code ? chance : uniform() * chance;
      total += chance;
    }
    return code === code ? normalQuantile(Math.max(Number.EPSILON, below / total), 0, 1) : NaN;
  });
  return {
    structure,
    logs: null,
    level: null,
    seasons: [],
    spread: null,
    remainder,
    explained: null,
    ranked: true,
  };
}
