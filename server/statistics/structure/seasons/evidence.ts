import type { Cycle, Harmonic } from './cycle';
import { circleOf } from './cycle';
import type { Departures } from './harmonics';

/** How far one harmonic stands above the noise at its own frequency, whatever the memory of that noise. */
export interface Evidence {
  /** Its squared amplitude. */
  power: number;
  /** Over the power that noise alone would give it: about 1 where there is no season. */
  ratio: number;
  /** −log of the chance that noise, or a cycle that drifts in phase, gives as much. */
  score: number;
}

/** Fourier frequencies to each side. A cycle that drifts in phase spreads its power over these. */
const NEIGHBOURS = 6;
/** With fewer cycles, a harmonic borrows its neighbours' scatter. */
const FEW_CYCLES = 12;

/** −log of the upper tail of F(2, 2·pairs). */
const scoreOf = (ratio: number, pairs: number): number => pairs * Math.log1p(ratio / pairs);

type Wave = Departures['harmonics'][number];

function scatterOf({ a, b }: Wave, filled: number): number {
  return (
    (a.reduce((sum, value, k) => sum + value * value + b[k] * b[k], 0) * (filled / Math.max(1, filled - 1))) /
    a.length ** 2
  );
}

function nearbyPower({ a, b }: Wave, cos: Float64Array, sin: Float64Array): number {
  const count = a.length;
  let power = 0;
  for (let offset = 1; offset <= NEIGHBOURS; offset++) {
    for (const part of [a, b]) {
      let even = 0;
      let odd = 0;
      for (let k = 0; k < count; k++) {
        even += part[k] * cos[(k * offset) % count];
        odd += part[k] * sin[(k * offset) % count];
      }
      power += even * even + odd * odd;
    }
  }
  return power / (NEIGHBOURS * count * count);
}

/** F tests of each steady harmonic against its scatter from cycle to cycle, and against the frequencies next to it. */
export function evidenceOf(harmonics: Harmonic[], departures: Departures, { slots }: Cycle): Evidence[] {
  const count = departures.harmonics[0].a.length;
  const { filled } = departures;
  const { cos, sin } = circleOf(count);
  const scatters = departures.harmonics.map((wave) => scatterOf(wave, filled));
  return harmonics.map(({ order, a, b }, h) => {
    const power = a * a + b * b;
    const pooled = filled < FEW_CYCLES && h > 0 ? scatters.slice(h - 1, h + 2) : [scatters[h]];
    const ratio = (power * pooled.length) / pooled.reduce((sum, scatter) => sum + scatter) || 0;
    const wide = scoreOf(ratio, pooled.length * Math.max(0.5, filled - 1));
    const near =
      count > 2 * NEIGHBOURS + 1
        ? scoreOf(power / nearbyPower(departures.harmonics[h], cos, sin) || 0, 2 * NEIGHBOURS)
        : Infinity;
    // The wave at half the slots has one degree of freedom, not two.
    return { power, ratio, score: Math.min(wide, near) / (2 * order === slots ? 2 : 1) };
  });
}

/** Noise scores 1 a harmonic, so a sum of scores less this drifts down. */
const SCORE_COST = 2;

/** The best sum over the first harmonics, and how many that takes. Under noise P(sum > s) is below exp(−0.8·s). */
export function bestRun(scores: number[]): { total: number; count: number } {
  let best = { total: 0, count: 0 };
  let total = 0;
  for (const [h, score] of scores.entries()) {
    total += score - SCORE_COST;
    if (total > best.total) best = { total, count: h + 1 };
  }
  return best;
}

/** A harmonic with this score is there beyond doubt. */
const CLEAR_SCORE = 7;
/** A second or third harmonic is part of any season's shape, however strong. */
export const NESTED_FROM = 4;
const ISOLATION = 10;

/** The order of a high harmonic that towers over those around it: a season of its own, as the day is within the week. */
export function nestedOrder(evidence: Evidence[]): number | null {
  const towers = ({ power, score }: Evidence, h: number): boolean =>
    h + 1 >= NESTED_FROM &&
    score > CLEAR_SCORE &&
    [h - 2, h - 1, h + 1, h + 2].every((other) => power > ISOLATION * (evidence[other]?.power ?? 0));
  return evidence.findIndex(towers) + 1 || null;
}

const gcd = (a: number, b: number): number => (b ? gcd(b, a % b) : a);

/** Above 1 where only every second or third harmonic shows, so that the true cycle is that much shorter. */
export function commonOrder(evidence: Evidence[]): number {
  const orders = evidence.flatMap(({ score }, h) => (score > CLEAR_SCORE ? [h + 1] : []));
  const common = orders.reduce(gcd, 0) || 1;
  const others = evidence.filter((_, h) => (h + 1) % common !== 0).map(({ score }) => score);
  return bestRun(others).total > CLEAR_SCORE - SCORE_COST ? 1 : common;
}
