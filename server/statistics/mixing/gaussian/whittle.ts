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

/** Sets `value` to 1 + sign·Σ c·e^(ikω), real part first. */
function evaluate(
  coefficients: number[],
  sign: number,
  cos: number,
  sin: number,
  value: Float64Array,
): number {
  let real = 0;
  let imaginary = 0;
  for (let k = coefficients.length - 1; k >= 0; k--) {
    const shifted = real + sign * coefficients[k];
    real = shifted * cos - imaginary * sin;
    imaginary = shifted * sin + imaginary * cos;
  }
  value[0] = real + 1;
  value[1] = imaginary;
  return value[0] * value[0] + imaginary * imaginary;
}

/** The share of variance that the model fails to predict. Minimising it is Whittle's likelihood. */
export function unexplained({ ar, ma, d }: LinearModel, spectrum: Spectrum): number {
  const { cos, sin, variance, logDifference } = spectrum;
  const value = new Float64Array(2);
  let sum = 0;
  for (let b = 0; b < cos.length; b++) {
    const gain = evaluate(ar, -1, cos[b], sin[b], value) / evaluate(ma, 1, cos[b], sin[b], value);
    sum += variance[b] * (d ? gain * Math.exp(d * logDifference[b]) : gain);
  }
  return sum;
}

/** Writes the derivative of the log spectrum by each coefficient, and returns the polynomial's squared size. */
function slopes(coefficients: number[], sign: number, cos: number, sin: number, into: Float64Array): number {
  const size = evaluate(coefficients, sign, cos, sin, into);
  let real = (2 * into[0]) / size;
  let imaginary = (-2 * into[1]) / size;
  for (let k = 0; k < coefficients.length; k++) {
    const turned = real * cos - imaginary * sin;
    imaginary = real * sin + imaginary * cos;
    real = turned;
    into[k] = real;
  }
  return size;
}

/** One step of Fisher scoring, in the order ar, ma, d. Null where the information is singular. */
function scoringStep({ ar, ma, d }: LinearModel, spectrum: Spectrum, current: number): number[] | null {
  const { cos, sin, variance, width, logDifference } = spectrum;
  const count = ar.length + ma.length + (d ? 1 : 0);
  const slope = new Float64Array(count + 3);
  const maSlope = slope.subarray(ar.length);
  const gradient = new Array<number>(count).fill(0);
  const information = new Float64Array(count * count);
  for (let b = 0; b < cos.length; b++) {
    let gain = slopes(ar, -1, cos[b], sin[b], slope) / slopes(ma, 1, cos[b], sin[b], maSlope);
    if (d) {
      gain *= Math.exp(d * logDifference[b]);
      slope[count - 1] = -logDifference[b];
    }
    const excess = (variance[b] * gain) / current - width[b];
    for (let i = 0; i < count; i++) {
      gradient[i] += excess * slope[i];
      const weighted = width[b] * slope[i];
      for (let j = 0; j <= i; j++) information[i * count + j] += weighted * slope[j];
    }
  }
  return solvePositive((i, j) => information[i * count + j], gradient);
}

/** Improves a model of fixed orders. `reach` is the longest lag behind the spectrum, and `n` sets the precision. */
export function refine(start: LinearModel, spectrum: Spectrum, reach: number, n: number): LinearModel {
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
  let current = unexplained(model, spectrum);
  for (let steps = 0, improvement = 1; steps < MAX_STEPS && improvement > SETTLED.gain; steps++) {
    const from = model;
    const step = scoringStep(model, spectrum, current);
    if (!step) break;
    improvement = 0;
    for (let length = 1; length > SETTLED.stepLength && !improvement; length /= 2) {
      const next = {
        ar: from.ar.map((c, i) => c + length * step[i]),
        ma: from.ma.map((c, i) => c + length * step[from.ar.length + i]),
        d: from.d && Math.min(MAX_D, from.d + length * step[step.length - 1]),
      };
      const value = allowed(next) ? unexplained(next, spectrum) : NaN;
      if (value > 0 && value < current) {
        improvement = 0.5 * n * Math.log(current / value);
        model = next;
        current = value;
      }
    }
  }
  return model;
}
