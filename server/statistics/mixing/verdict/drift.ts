import { bicPenalty, strongest } from '../candidate';
import { correlogram } from '../gaussian/correlogram';
import { selectLinear } from '../gaussian/select-linear';
import { orthonormalPolynomials } from '../states/log-linear';
import { asCentred, type BatchMeans } from './batch-means';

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
  fitted: Float64Array;
  penalty: number;
}

/** With fewer, a drift and a memory cannot both be fitted. */
const FEWEST_BATCHES = 20;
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

/** A line and a parabola. */
function trends(means: Float64Array, count: number): Shape[] {
  const time = means.map((_, batch) => batch / means.length);
  const weights = means.map((mean) => (Number.isNaN(mean) ? 0 : 1 / count));
  const shapes: Shape[] = [];
  for (const polynomial of orthonormalPolynomials(time, weights, 2).slice(1)) {
    const slope = polynomial.reduce((sum, f, batch) => sum + f * weights[batch] * (means[batch] || 0), 0);
    const lower = shapes.at(-1)?.fitted;
    const fitted = polynomial.map((f, batch) => (lower?.[batch] ?? 0) + slope * f);
    const penalty = bicPenalty(shapes.length + 1, count) + SEARCH_PENALTY;
    shapes.push({ shape: 'trend', batch: 0, fitted, penalty });
  }
  return shapes;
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
  const fitted = means.map((_, batch) => (batch < best.batch ? best.before : best.after));
  return { shape: 'shift', batch: best.batch, fitted, penalty: bicPenalty(2, count) + SEARCH_PENALTY };
}

/** Compares a trend or a level shift, plus short memory, with the best stationary model of the batch means. */
export function findDrift({ means, rowsPerBatch, variance }: BatchMeans): Drift | null {
  const whole = asCentred(means);
  if (whole.n < FEWEST_BATCHES || !(variance > 0)) return null;
  const shapes = [...trends(means, whole.n), bestShift(means, whole.n)].map((shape) => {
    let squares = 0;
    for (let batch = 0; batch < means.length; batch++)
      squares += (means[batch] - shape.fitted[batch]) ** 2 || 0;
    const left = Math.max(1e-12, squares / whole.n / variance);
    return { ...shape, left, evidence: -0.5 * whole.n * Math.log(left) - shape.penalty };
  });
  const best = strongest(shapes);
  const share = (1 - best.left) * variance;
  if (best.evidence < MARGIN.always || share < SMALLEST_SHARE) return null;

  const { short, long } = selectLinear(correlogram(whole));
  const rest = asCentred(means.map((mean, batch) => mean - best.fitted[batch]));
  const memory = Math.max(0, selectLinear(correlogram(rest)).short.evidence);
  const evidence = best.evidence + memory - Math.max(0, short.evidence, long.evidence);
  const easilyFaked = whole.n < EASILY_FAKED.belowBatches && share < EASILY_FAKED.belowShare;
  const forSlight = memory > best.evidence ? MARGIN.slightAmidMemory : MARGIN.slight;
  const evidenceNeeded =
    MARGIN.always + (easilyFaked ? MARGIN.easilyFaked : 0) + (share < SLIGHT_SHARE ? forSlight : 0);
  const row = best.batch * rowsPerBatch;
  return { shape: best.shape, row, share, evidence, evidenceNeeded, decisive: evidence > evidenceNeeded };
}
