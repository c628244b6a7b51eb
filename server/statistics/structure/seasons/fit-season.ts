import { meanSquare, plus } from '../../series/arithmetic';
import { headOf } from '../sample';
import type { Season } from '../structure';
import { slowChanges } from './changes';
import { type Cycle, wavesAlong } from './cycle';
import { bestRun, commonOrder, type Evidence, evidenceOf, nestedOrder } from './evidence';
import { type Departures, departuresOf, fitHarmonics, type HarmonicFit, highestHarmonic } from './harmonics';

export interface FittedSeason {
  cycle: Cycle;
  /** The orders of the harmonics that were removed. */
  orders: number[];
  changing: boolean;
  /** One a row. */
  values: Float64Array;
}

/** Enough to show any season, the turn of the month included, and enough to draw a week of half hours. */
const HARMONICS = { toTest: 15, most: 200 };
/** Noise passes in under 0.2% of trials. A period that was picked from the data must also be told from a resonance. */
const SCORE_NEEDED = { given: 6, picked: 9 };
/** A season with less of the variance, slow movements apart, leaves β below 0.003. */
const SMALLEST_SHARE = 0.01;
/** No harmonic counts for more than this, so that a lone one far out does not bring in all before it. */
const RATIO_CAP = 12;

/** A season that matters shows in this much of a long series. */
const EXCERPT = { rows: 32_768, cycles: 24 };

function excerptOf(values: Float64Array, cycle: Cycle): [Float64Array, Cycle] {
  const [start, end] = headOf(values, Math.max(EXCERPT.rows, Math.round(EXCERPT.cycles * cycle.period)));
  return [values.subarray(start, end), { ...cycle, slotAt: cycle.slotAt.subarray(start, end) }];
}

function withoutNested(evidence: Evidence[]): Evidence[] {
  const nested = nestedOrder(evidence);
  return evidence.map((each, h) =>
    nested && (h + 1) % nested === 0 ? { power: 0, ratio: 0, score: 0 } : each,
  );
}

/** Whether the values hold a season of just this cycle that keeps its phase. */
export function showsSeason(
  values: Float64Array,
  cycle: Cycle,
  period: keyof typeof SCORE_NEEDED,
  harmonics = HARMONICS.toTest,
): boolean {
  const [head, early] = excerptOf(values, cycle);
  const fit = fitHarmonics(head, early, harmonics);
  const evidence = withoutNested(evidenceOf(fit.harmonics, departuresOf(fit, early), early));
  const { total, count } = bestRun(evidence.map(({ score }) => score));
  const variance = evidence.slice(0, count).reduce((sum, { power }) => sum + power / 2, 0);
  return (
    total > SCORE_NEEDED[period] &&
    variance > SMALLEST_SHARE * meanSquare(fit.residuals) &&
    commonOrder(evidence) === 1
  );
}

interface SeasonOptions {
  mayChange: boolean;
  /** Leave a season within this one to be found by itself. */
  leaveNested: boolean;
  /** The highest that an earlier fit needed. */
  harmonics?: number;
}

/** The fit with as many harmonics as the season needs. Few are tried first, as most seasons need no more. */
function fitEnough(
  values: Float64Array,
  cycle: Cycle,
  leaveNested: boolean,
  tried: number = HARMONICS.toTest,
): { fit: HarmonicFit; departures: Departures; evidence: Evidence[]; count: number } {
  const fit = fitHarmonics(values, cycle, tried);
  const departures = departuresOf(fit, cycle);
  const all = evidenceOf(fit.harmonics, departures, cycle);
  const evidence = leaveNested ? withoutNested(all) : all;
  const { count } = bestRun(evidence.map(({ ratio }) => Math.min(RATIO_CAP, ratio)));
  const needsMore = count > tried / 2 && tried < Math.min(HARMONICS.most, highestHarmonic(cycle));
  return needsMore
    ? fitEnough(values, cycle, leaveNested, Math.min(HARMONICS.most, 4 * tried))
    : { fit, departures, evidence, count };
}

export function fitSeason(
  values: Float64Array,
  cycle: Cycle,
  { mayChange, leaveNested, harmonics }: SeasonOptions,
): FittedSeason {
  const [head, early] = excerptOf(values, cycle);
  const needed =
    harmonics ?? (2 * head.length < values.length ? fitEnough(head, early, leaveNested).count : 0);
  const tried = Math.min(HARMONICS.most, Math.max(HARMONICS.toTest, 2 * needed));
  const { fit, departures, evidence, count } = fitEnough(values, cycle, leaveNested, tried);
  // Only what stands above the noise is taken. A hole in the spectrum would be a memory of its own.
  const kept = fit.harmonics.slice(0, Math.max(1, count)).flatMap(({ order, a, b }, h) => {
    const share = 1 - 1 / Math.sqrt(evidence[h].ratio);
    return share > 0 ? [{ order, a: share * a, b: share * b }] : [];
  });
  const orders = kept.map(({ order }) => order);
  const steady = wavesAlong(cycle, kept, fit.circle);
  const changes = mayChange ? slowChanges(orders, departures, cycle, fit.circle) : null;
  return { cycle, orders, changing: changes !== null, values: changes ? plus(steady, changes) : steady };
}

export function describeSeason({ cycle, orders, changing }: FittedSeason, where: 'level' | 'spread'): Season {
  const { period, calendar } = cycle;
  return {
    period,
    calendar,
    harmonics: orders.at(-1) ?? 1,
    changing,
    inLevel: where === 'level',
    inSpread: where === 'spread',
  };
}
