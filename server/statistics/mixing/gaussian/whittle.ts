import { withWhittleWorkspace } from '../../numerics/likelihoods';
import { solvePositive } from '../../numerics/solve-positive';
import { type LinearModel, rootsWithin, slowestRoot } from './linear-model';
import type { Spectrum } from './spectrum';

const MAX_STEPS = 25;
/** At ½ the process is no longer stationary. */
const MAX_D = 0.499;
/** Beside long memory, roots stay within these, or they would compete with it for the lowest frequencies. */
const RADIUS_BESIDE_D = { ar: 0.95, ma: 0.9 };
/** The search ends when a step gains less log-likelihood than this, or must be cut to this share to gain any. */
const SETTLED = { gain: 0.02, stepLength: 0.003 };

/** Whittle's likelihood of a spectrum. */
export interface Likelihood {
  /** The share of variance that the model fails to predict, which is to be minimised. */
  unexplained(model: LinearModel): number;
  /** One step of Fisher scoring, in the order ar, ma, d. Null where the information is singular. */
  scoringStep(model: LinearModel, unexplained: number): number[] | null;
}

/** Lends `work` the likelihood of each spectrum, for models of up to `mostTerms` parameters. */
export function withLikelihoods<T>(
  spectra: Spectrum[],
  mostTerms: number,
  work: (likelihoods: Likelihood[]) => T,
): T {
  const lengths = [
    mostTerms,
    2 * mostTerms,
    mostTerms * (mostTerms + 3),
    ...spectra.map(({ bands }) => bands.length),
  ];
  const bytes = lengths.reduce((sum, length) => sum + 8 * length + 64, 0);
  return withWhittleWorkspace(bytes, ({ exports: loops, allocate }) => {
    const [terms, slope, sums, ...copies] = lengths.map((length) => allocate(Float64Array, length));
    const load = ({ ar, ma }: LinearModel): number => {
      for (let i = 0; i < ar.length; i++) terms[i] = -ar[i];
      terms.set(ma, ar.length);
      return terms.byteOffset;
    };
    /** Column 0 is the gradient, and the information follows. */
    const summed = (row: number, column: number): number => {
      const at = row * (row + 3) + 2 * column;
      return sums[at] + sums[at + 1];
    };
    const likelihoodOf = ({ pairs, bands }: Spectrum, k: number): Likelihood => {
      copies[k].set(bands);
      const from = copies[k].byteOffset;
      return {
        unexplained: (model) =>
          loops.unexplained(from, pairs, load(model), model.ar.length, model.ma.length, model.d),
        scoringStep(model, current) {
          const { ar, ma, d } = model;
          const count = ar.length + ma.length + (d ? 1 : 0);
          sums.fill(0, 0, count * (count + 3));
          loops.addScores(
            from,
            pairs,
            load(model),
            ar.length,
            ma.length,
            d,
            current,
            slope.byteOffset,
            sums.byteOffset,
          );
          const gradient: number[] = [];
          for (let i = 0; i < count; i++) gradient.push(summed(i, 0));
          return solvePositive((i, j) => summed(i, j + 1), gradient);
        },
      };
    };
    return work(spectra.map(likelihoodOf));
  });
}

/** Improves a model of fixed orders. `reach` is the longest lag behind the spectrum, and `n` sets the precision. */
export function refine(start: LinearModel, likelihood: Likelihood, reach: number, n: number): LinearModel {
  // Inverse weights that outlast the correlations would fit the spectrum's noise.
  const maRadius = Math.max(RADIUS_BESIDE_D.ma, 1 - 3 / reach);
  const allowed = ({ ar, ma, d }: LinearModel): boolean =>
    d >= 0 &&
    rootsWithin(ar, d ? RADIUS_BESIDE_D.ar : slowestRoot(n)) &&
    rootsWithin(
      ma.map((c) => -c),
      d ? RADIUS_BESIDE_D.ma : maRadius,
    );

  let model = start;
  let current = likelihood.unexplained(model);
  for (let steps = 0, improvement = 1; steps < MAX_STEPS && improvement > SETTLED.gain; steps++) {
    const from = model;
    const step = likelihood.scoringStep(model, current);
    if (!step) break;
    improvement = 0;
    for (let length = 1; length > SETTLED.stepLength && !improvement; length /= 2) {
      const next = {
        ar: from.ar.map((c, i) => c + length * step[i]),
        ma: from.ma.map((c, i) => c + length * step[from.ar.length + i]),
        d: from.d && Math.min(MAX_D, from.d + length * step[step.length - 1]),
      };
      const value = allowed(next) ? likelihood.unexplained(next) : NaN;
      if (value > 0 && value < current) {
        improvement = 0.5 * n * Math.log(current / value);
        model = next;
        current = value;
      }
    }
  }
  return model;
}
