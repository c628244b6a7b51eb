import { bicPenalty, strongest } from '../candidate';
import { fullAutoregression, MAX_AR_ORDER, sparseAutoregression } from './autoregressions';
import type { Correlogram } from './burg';
import { MAX_MA_ORDER, suggestedOrder } from './cut-off';
import { type LinearModel, rootsWithin } from './linear-model';
import { inBands, spectralDensity } from './spectrum';
import { type Likelihood, refine, withLikelihoods } from './whittle';

export interface LinearFit {
  model: LinearModel;
  evidence: number;
}

const MAX_MIXED_ORDER = 4;
/** Long memory multiplies every block size, so it has to win by this much more. */
const LONG_MEMORY_PRICE = 3;

/** A slow part is tried at time scales from the first, each this many times the last, and with each of these strengths. */
const SLOW_PART = { firstScale: 3, growth: 2.5, strengths: [1.3, 2, 5] };
/** Bands of the spectrum for a quick fit, and for one with a sharp peak or many MA terms. */
const BANDS = { coarse: 128, exact: 4096, sharpRadius: 0.98, manyTerms: 8 };
/** A search goes on through one step that does not pay, as pairs of terms often pay together. */
const MISSES = 2;

/** Multiplies 1 + sign·Σ c·zⁱ by 1 − root·z. */
function withRoot(coefficients: number[], sign: number, root: number): number[] {
  return [...coefficients, 0].map((c, i) => c - root * (i ? coefficients[i - 1] : sign));
}

interface BestFits {
  short: LinearFit;
  long: LinearFit;
}

/** The best short-memory model and the best long-memory one, by a stepwise search over orders. */
export function selectLinear(correlogram: Correlogram): BestFits {
  const density = spectralDensity(correlogram.correlations);
  const spectra = [BANDS.coarse, Math.min(density.length, BANDS.exact)].map((count) =>
    inBands(density, count),
  );
  return withLikelihoods(spectra, MAX_AR_ORDER + MAX_MA_ORDER, ([coarse, exact]) =>
    search(correlogram, coarse, exact),
  );
}

function search(correlogram: Correlogram, coarse: Likelihood, exact: Likelihood): BestFits {
  const { correlations, n } = correlogram;
  const reach = correlations.length - 1;
  const judge = (model: LinearModel, price: number): LinearFit => {
    const rest = exact.unexplained(model);
    return { model, evidence: rest > 0 ? -0.5 * n * Math.log(rest) - price : -Infinity };
  };
  const fit = (ar: number[], ma: number[], d = 0): LinearFit => {
    const sharp = ar.length > 1 && !rootsWithin(ar, BANDS.sharpRadius);
    const model = refine({ ar, ma, d }, sharp || ma.length > BANDS.manyTerms ? exact : coarse, reach, n);
    return judge(model, bicPenalty(ar.length + ma.length + (d ? 1 : 0), n) + (d ? LONG_MEMORY_PRICE : 0));
  };
  /** Adds a faint, slow component as a pole that a zero nearly cancels, from the likeliest time scale. */
  const withSlowPart = ({ ar, ma }: LinearModel): LinearFit => {
    const starts: LinearFit[] = [];
    const { firstScale, growth, strengths } = SLOW_PART;
    for (let scale = firstScale; scale === firstScale || scale < reach / firstScale; scale *= growth) {
      for (const strength of strengths.filter((value) => value < scale)) {
        const model = {
          ar: withRoot(ar, -1, 1 - 1 / scale),
          ma: withRoot(ma, 1, 1 - strength / scale),
          d: 0,
        };
        starts.push({ model, evidence: -Math.abs(coarse.unexplained(model)) });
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

  let step: LinearFit = { model: { ar: [], ma: [], d: 0 }, evidence: -Infinity };
  for (let misses = 0, record = -Infinity; misses < MISSES; record = Math.max(record, step.evidence)) {
    const next = neighbours(step.model);
    if (next.length === 0) break;
    fits.push(...next);
    step = strongest(next);
    misses = step.evidence > record ? 0 : misses + 1;
  }
  fits.push(fit([0.3 * correlations[1]], [0.3 * correlations[1]]), fit([0, 0], [0.1]));

  const order = suggestedOrder(correlogram);
  if (order >= 2) {
    let average = fit([], new Array<number>(order - 1).fill(0));
    for (let misses = 0; misses < MISSES && average.model.ma.length <= MAX_MA_ORDER;) {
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
