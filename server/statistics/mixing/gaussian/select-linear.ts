import { bicPenalty, strongest } from '../candidate';
import { fullAutoregression, sparseAutoregression } from './autoregressions';
import type { Correlogram } from './burg';
import { type LinearModel, rootsWithin } from './linear-model';
import { inBands, spectralDensity } from './spectrum';
import { refine, unexplained } from './whittle';

export interface LinearFit {
  model: LinearModel;
  evidence: number;
}

const MAX_MIXED_ORDER = 4;
const MAX_MA_ORDER = 32;
/** Long memory multiplies every block size, so it has to win by this much more. */
const LONG_MEMORY_PRICE = 3;

/** The last lag whose correlation stands out from Bartlett's noise, given those before it. */
function cutOff({ correlations, n }: Correlogram): number {
  let last = 0;
  let squares = 1;
  for (let lag = 1; lag <= MAX_MA_ORDER + 8 && 2 * lag < correlations.length && lag < last + 14; lag++) {
    if (Math.abs(correlations[lag]) > 2.8 * Math.sqrt(squares / n)) last = lag;
    squares += 2 * correlations[lag] ** 2;
  }
  return last;
}

/**
 * A rolling mean has no inverse, so a long autoregression fits it best, and then carries its dependence far on.
 * Where strong correlations stop dead within that order, this is the lag at which they do; otherwise Infinity.
 */
export function movingAverageReach({ ar, d }: LinearModel, { correlations, n }: Correlogram): number {
  if (d || ar.length < 2 * MAX_MIXED_ORDER || correlations.length < 3 * ar.length) return Infinity;
  let last = 0;
  let squares = 1;
  for (let lag = 1; lag < 3 * ar.length; lag++) {
    if (Math.abs(correlations[lag]) > 3.3 * Math.sqrt(squares / n)) last = lag;
    if (lag <= ar.length) squares += 2 * correlations[lag] ** 2;
  }
  // Under a trend the noise is so wide that every correlation lies within it.
  const clear = squares > 1.4 && squares < n / 90;
  // The last of them fade into the noise before they end.
  return clear && last > 0 && last <= ar.length ? Math.ceil(1.25 * last) : Infinity;
}

/** Multiplies 1 + sign·Σ c·zⁱ by 1 − root·z. */
function withRoot(coefficients: number[], sign: number, root: number): number[] {
  return [...coefficients, 0].map((c, i) => c - root * (i ? coefficients[i - 1] : sign));
}

/** The best short-memory model and the best long-memory one, by a stepwise search over orders. */
export function selectLinear(correlogram: Correlogram): { short: LinearFit; long: LinearFit } {
  const { correlations, n } = correlogram;
  const reach = correlations.length - 1;
  const density = spectralDensity(correlations);
  const coarse = inBands(density, 128);
  const exact = inBands(density, Math.min(density.length, 4096));

  const judge = (model: LinearModel, price: number): LinearFit => {
    const rest = unexplained(model, exact);
    return { model, evidence: rest > 0 ? -0.5 * n * Math.log(rest) - price : -Infinity };
  };
  const fit = (ar: number[], ma: number[], d = 0): LinearFit => {
    const sharp = ar.length > 1 && !rootsWithin(ar, 0.98);
    const model = refine({ ar, ma, d }, sharp || ma.length > 8 ? exact : coarse, reach, n);
    return judge(model, bicPenalty(ar.length + ma.length + (d ? 1 : 0), n) + (d ? LONG_MEMORY_PRICE : 0));
  };
  /** Adds a faint, slow component as a pole that a zero nearly cancels, from the likeliest time scale. */
  const withSlowPart = ({ ar, ma }: LinearModel): LinearFit => {
    const starts: LinearFit[] = [];
    for (let scale = 3; scale === 3 || scale < reach / 3; scale *= 2.5) {
      for (const strength of [1.3, 2, 5].filter((value) => value < scale)) {
        const model = {
          ar: withRoot(ar, -1, 1 - 1 / scale),
          ma: withRoot(ma, 1, 1 - strength / scale),
          d: 0,
        };
        starts.push({ model, evidence: -Math.abs(unexplained(model, coarse)) });
      }
    }
    const { model } = strongest(starts);
    return fit(model.ar, model.ma);
  };
  const neighbours = ({ ar, ma }: LinearModel): LinearFit[] => [
    ...(ar.length < MAX_MIXED_ORDER ? [fit([...ar, 0], ma)] : []),
    ...(ma.length < MAX_MIXED_ORDER ? [fit(ar, [...ma, 0])] : []),
    ...(Math.max(ar.length, ma.length) < MAX_MIXED_ORDER ? [withSlowPart({ ar, ma, d: 0 })] : []),
  ];

  const fits = [fullAutoregression(correlogram), sparseAutoregression(correlogram)]
    .filter(({ ar }) => ar.length > 0)
    .map(({ ar, price }) => judge({ ar, ma: [], d: 0 }, price));

  // The climb goes on through one step that does not pay, as pairs of terms often pay together.
  let step: LinearFit = { model: { ar: [], ma: [], d: 0 }, evidence: -Infinity };
  for (let misses = 0, record = -Infinity; misses < 2; record = Math.max(record, step.evidence)) {
    const next = neighbours(step.model);
    if (next.length === 0) break;
    fits.push(...next);
    step = strongest(next);
    misses = step.evidence > record ? 0 : misses + 1;
  }
  fits.push(fit([0.3 * correlations[1]], [0.3 * correlations[1]]), fit([0, 0], [0.1]));

  const order = cutOff(correlogram);
  if (order >= 2 && order <= MAX_MA_ORDER) {
    let average = fit([], new Array<number>(order - 1).fill(0));
    for (let misses = 0; misses < 2 && average.model.ma.length <= MAX_MA_ORDER;) {
      fits.push(average);
      const longer = fit([], [...average.model.ma, 0]);
      misses = longer.evidence > average.evidence ? 0 : misses + 1;
      average = longer;
    }
  }

  const fractional = fit([], [], 0.1);
  const { d } = fractional.model;
  const long = strongest([fractional, fit([0], [], d), fit([], [0], d), fit([0.3], [-0.5], d)]);
  return { short: strongest(fits), long };
}
