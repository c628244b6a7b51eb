import { extentOf } from '../../numerics/survey';
import { bicPenalty, strongest } from '../candidate';
import type { Correlogram } from '../gaussian/burg';
import { sufficientFirstOrder } from '../gaussian/first-order';
import { selectLinear } from '../gaussian/select-linear';
import { type BatchMeans, correlogramOf } from './batch-means';

/** The change in the mean that fits best. */
export interface Drift {
  shape: 'trend' | 'shift';
  /** For a shift, the rows before it. */
  row: number;
  /** The share of the rows' variance that it accounts for. */
  share: number;
  /** Its log Bayes factor, by BIC, over the best stationary model. */
  evidence: number;
  evidenceNeeded: number;
  /** The evidence is enough. */
  decisive: boolean;
}

interface Shape {
  shape: Drift['shape'];
  batch: number;
  parameters: number;
  /** The sum of squares that it accounts for. */
  explained: number;
  at(batch: number): number;
}

/** With fewer, a drift and a memory cannot both be fitted. */
const FEWEST_BATCHES = 20;
/** Of the variance: an exact fit leaves nothing to take the log of. */
const LEAST_LEFT = 1e-12;
/** A smaller drift changes no advice. */
const SMALLEST_SHARE = 0.01;
/** A drift with less of the variance is seldom worth withholding advice for. */
export const SLIGHT_SHARE = 0.15;
/** In log-likelihood, for having picked the best of several shapes and places. */
const SEARCH_PENALTY = 2;
/** The evidence by which a drift must win, and what is added for one that is easily faked or slight. */
const MARGIN = { always: 1, easilyFaked: 4, slight: 2.5, slightAmidMemory: 9 };
/** A few dependent rows look like a drift by chance, unless it explains nearly all of them. */
const EASILY_FAKED = { belowBatches: 100, belowShare: 0.8 };

/** A line, and a parabola: the line plus what the square has beyond it. */
function trends(means: Float64Array, count: number): Shape[] {
  const middle = (means.length - 1) / 2;
  // The means of u, u², u³ and u⁴, and of the batch mean times u and u², for the time u from the middle.
  let u1 = 0;
  let u2 = 0;
  let u3 = 0;
  let u4 = 0;
  let y1 = 0;
  let y2 = 0;
  for (let batch = 0; batch < means.length; batch++) {
    if (Number.isNaN(means[batch])) continue;
    const u = batch - middle;
    const weighted = u / count;
    u1 += weighted;
    u2 += weighted * u;
    u3 += weighted * u * u;
    u4 += weighted * u * u * u;
    y1 += weighted * means[batch];
    y2 += weighted * means[batch] * u;
  }
  const lineVariance = u2 - u1 * u1;
  const slope = y1 / lineVariance;
  const overlap = (u3 - u1 * u2) / lineVariance;
  const bendVariance = u4 - u2 * u2 - overlap * overlap * lineVariance;
  const bend = (y2 - overlap * y1) / bendVariance;
  const lineAt = (batch: number): number => batch - middle - u1;
  const bendAt = (batch: number): number => (batch - middle) ** 2 - u2 - overlap * lineAt(batch);
  const ofLine = count * slope * slope * lineVariance;
  return [
    { shape: 'trend', batch: 0, parameters: 1, explained: ofLine, at: (batch) => slope * lineAt(batch) },
    {
      shape: 'trend',
      batch: 0,
      parameters: 2,
      explained: ofLine + count * bend * bend * bendVariance,
      at: (batch) => slope * lineAt(batch) + bend * bendAt(batch),
    },
  ];
}

function bestShift(means: Float64Array, count: number): Shape {
  let best = { explained: -1, batch: 0, before: 0, after: 0 };
  for (let batch = 0, sum = 0, seen = 0; seen < count - 2; batch++) {
    if (Number.isNaN(means[batch])) continue;
    sum += means[batch];
    seen++;
    const explained = (sum * sum * count) / (seen * (count - seen));
    if (explained > best.explained)
      best = { explained, batch: batch + 1, before: sum / seen, after: -sum / (count - seen) };
  }
  const { explained, batch, before, after } = best;
  return { shape: 'shift', batch, parameters: 2, explained, at: (each) => (each < batch ? before : after) };
}

/** The evidence of the best linear model with short memory, and of the best with any. Independence has 0. */
function evidenceOfMemory(correlogram: Correlogram): { short: number; any: number } {
  const firstOrder = sufficientFirstOrder(correlogram);
  const { short, long } = firstOrder ? { short: firstOrder, long: firstOrder } : selectLinear(correlogram);
  return { short: Math.max(0, short.evidence), any: Math.max(0, short.evidence, long.evidence) };
}

/** Compares a trend or a level shift, plus short memory, with the best stationary model of the batch means. */
export function findDrift({ means, rowsPerBatch, variance, correlogram }: BatchMeans): Drift | null {
  const { count } = extentOf(means);
  if (count < FEWEST_BATCHES || !(variance > 0)) return null;
  const shapes = [...trends(means, count), bestShift(means, count)].map((shape) => {
    const left = Math.max(LEAST_LEFT, 1 - shape.explained / count / variance);
    const penalty = bicPenalty(shape.parameters, count) + SEARCH_PENALTY;
    return { ...shape, left, evidence: -0.5 * count * Math.log(left) - penalty };
  });
  const best = strongest(shapes);
  const share = (1 - best.left) * variance;
  if (best.evidence < MARGIN.always || share < SMALLEST_SHARE) return null;

  const memory = evidenceOfMemory(correlogramOf(means.map((mean, batch) => mean - best.at(batch)))).short;
  const evidence = best.evidence + memory - evidenceOfMemory(correlogram()).any;
  const easilyFaked = count < EASILY_FAKED.belowBatches && share < EASILY_FAKED.belowShare;
  const forSlight = memory > best.evidence ? MARGIN.slightAmidMemory : MARGIN.slight;
  const evidenceNeeded =
    MARGIN.always + (easilyFaked ? MARGIN.easilyFaked : 0) + (share < SLIGHT_SHARE ? forSlight : 0);
  const row = best.batch * rowsPerBatch;
  return { shape: best.shape, row, share, evidence, evidenceNeeded, decisive: evidence > evidenceNeeded };
}
