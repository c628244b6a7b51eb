import { shuffler, sum } from 'd3-array';
import { seededUniform } from '../numerics/random';
import { normalScoreTable } from '../numerics/normal-scores';
import type { Span } from '../numerics/span';

/** Of the values that are present in a group, about their mean. */
interface GroupSums {
  count: number;
  mean: number;
  squares: number;
  /** Σ x(t)·x(t − 1). */
  products: number;
  first: number;
  last: number;
  /** The means of the first and the last third. */
  early: number;
  late: number;
}

/** The fixed point moves by a share of its distance each round, and a round costs one step a group. */
const ROUNDS = 12;
/** Memory is allowed for as far as it shows beyond this many standard errors, so that independent rows stay as they are. */
const BEYOND_CHANCE = 2;
/** Fewer rows have no early and late part. */
const SHORTEST_GROUP = 3;
/** At −1 the innovations vanish, and with them the scale. */
const MOST_NEGATIVE_RHO = -0.9;

function sumsOf(group: Float64Array): GroupSums {
  const values = group.filter((value) => !Number.isNaN(value));
  const count = values.length;
  const mean = sum(values) / count;
  let squares = 0;
  let products = 0;
  for (let t = 0; t < count; t++) {
    values[t] -= mean;
    squares += values[t] ** 2;
    if (t) products += values[t] * values[t - 1];
  }
  const third = Math.max(1, Math.round(count / 3));
  const early = sum(values.subarray(0, third)) / third;
  const late = sum(values.subarray(-third)) / third;
  return { count, mean, squares, products, first: values[0], last: values[count - 1], early, late };
}

/**
 * A group under an AR(1). `centre` is its generalised least-squares mean, which is independent of the deviations
 * from it, and `share` that mean's variance over the rows'. `scale` gives its innovations the size that its rows have now.
 */
function underAutoregression(
  group: GroupSums,
  rho: number,
): { centre: number; share: number; scale: number } {
  const { count, squares, products, first, last } = group;
  const weight = (1 - rho) * count + 2 * rho;
  const centre = (rho * (first + last)) / weight;
  const aboutMean = (1 + rho ** 2) * squares - rho ** 2 * (first ** 2 + last ** 2) - 2 * rho * products;
  const innovations = aboutMean - (1 - rho) * weight * centre ** 2;
  const scale = innovations > 0 ? Math.sqrt(((1 - rho ** 2) * squares) / innovations) : 1;
  return { centre, share: (1 + rho) / weight, scale };
}

/** A row's variance about its group's centre, and what is lost of it: minus the covariance of distant rows. */
function varianceParts(group: GroupSums, rho: number): { left: number; lost: number } {
  const { centre, scale } = underAutoregression(group, rho);
  return {
    left: scale ** 2 * (group.squares / group.count + centre ** 2),
    lost: -(scale ** 2) * (group.early - centre) * (group.late - centre),
  };
}

/** From 0 to 1: how clearly more or less is lost than independent rows would lose. */
function trustInMemory(groups: GroupSums[]): number {
  const excesses = groups.map((group) => {
    const { left, lost } = varianceParts(group, 0);
    return group.count * (lost - left / (group.count - 1));
  });
  const chance = BEYOND_CHANCE ** 2 * sum(excesses, (excess) => excess ** 2);
  return sum(excesses) ** 2 > chance ? 1 - chance / sum(excesses) ** 2 : 0;
}

/** The rows' variance, and the AR(1) whose means vary enough to leave distant rows of a group uncorrelated. */
function matchingAutoregression(groups: GroupSums[]): { rho: number; variance: number } {
  const trust = trustInMemory(groups);
  const rows = sum(groups, ({ count }) => count);
  const typical = rows / groups.length;
  let rho = 0;
  let variance = sum(groups, ({ squares }) => squares) / Math.max(1, rows - groups.length);
  for (let round = 0; round < ROUNDS && trust > 0; round++) {
    const parts = groups.map((group) => varianceParts(group, rho));
    const left = sum(parts, (part, index) => groups[index].count * part.left) / rows;
    const seen = sum(parts, (part, index) => groups[index].count * part.lost) / rows;
    const lost = Math.max(0, trust * seen + ((1 - trust) * left) / (typical - 1));
    variance = lost + left;
    rho = Math.max(MOST_NEGATIVE_RHO, (lost * typical - variance) / (variance + lost * (typical - 2)));
  }
  return { rho, variance };
}

/**
 * Taking away a group's level takes its sampling error too, which makes the rows predict each other negatively at
 * every lag (Nickell's bias). This gives each group a new level with that sampling error alone. The groups share
 * one spread already, and NaN is missing.
 */
export function withSamplingLevels(values: Float64Array, spans: Span[]): Float64Array {
  const sums = spans.map(({ start, end }) => sumsOf(values.subarray(start, end)));
  const { rho, variance } = matchingAutoregression(sums.filter(({ count }) => count >= SHORTEST_GROUP));
  const errors = shuffler(seededUniform(5))([...normalScoreTable(spans.length)]);
  const errorSize = Math.sqrt(sum(errors, (error) => error * error) / errors.length);
  const result = new Float64Array(values.length);
  spans.forEach(({ start, end }, index) => {
    const { centre, share, scale } = underAutoregression(sums[index], rho);
    const level = (errors[index] / errorSize) * Math.sqrt(variance * share);
    for (let t = start; t < end; t++) result[t] = level + scale * (values[t] - sums[index].mean - centre);
  });
  return result;
}
