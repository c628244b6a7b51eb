import { runLoop } from '../loops';
import { circleOf, type Cycle, type Harmonic } from './cycle';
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

/** The power that noise gives each harmonic: judged by its scatter over the stretches, and by the frequencies next to it. */
function noiseOf({ amplitudes, stretches, filled }: Departures): { scatter: number; nearby: number }[] {
  const rows = amplitudes.length / stretches;
  const { cos, sin } = circleOf(stretches);
  const [squares, slowPower] = runLoop('amplitudeNoise', {
    inputs: [amplitudes, cos, sin, NEIGHBOURS],
    results: [rows, rows],
  });
  return Array.from({ length: rows / 2 }, (_, h) => ({
    scatter: ((squares[2 * h] + squares[2 * h + 1]) * filled) / Math.max(1, filled - 1) / stretches ** 2,
    nearby: (slowPower[2 * h] + slowPower[2 * h + 1]) / NEIGHBOURS / stretches ** 2,
  }));
}

/** F tests of each steady harmonic against its scatter from cycle to cycle, and against the frequencies next to it. */
export function evidenceOf(harmonics: Harmonic[], departures: Departures, { slots }: Cycle): Evidence[] {
  const { stretches, filled } = departures;
  const noise = noiseOf(departures);
  const scatters = noise.map(({ scatter }) => scatter);
  return harmonics.map(({ order, a, b }, h) => {
    const power = a * a + b * b;
    const pooled = filled < FEW_CYCLES && h > 0 ? scatters.slice(h - 1, h + 2) : [scatters[h]];
    const ratio = (power * pooled.length) / pooled.reduce((sum, scatter) => sum + scatter) || 0;
    const wide = scoreOf(ratio, pooled.length * Math.max(0.5, filled - 1));
    const near =
      stretches > 2 * NEIGHBOURS + 1 ? scoreOf(power / noise[h].nearby || 0, 2 * NEIGHBOURS) : Infinity;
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
