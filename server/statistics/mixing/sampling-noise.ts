import { type Curve, firstLagWhere } from './curve';
import { betaOfCorrelation, correlationOfBeta } from './gaussian/total-variation';

export interface SamplingNoise {
  /** The curve moved by this many standard errors, up or down. */
  shifted(lag: number, errors: number): number;
  /** The β that this many standard errors of noise would show where there is no dependence left. */
  floor(errors: number): number;
}

const POINTS = 200;
/** Lags with less β than this add nothing to the noise. */
const FADED = 0.003;

/**
 * Treats β at each lag as the β of one Gaussian correlation, whose standard error is Bartlett's. That is the
 * noise of measuring each lag by itself, so it also allows for having chosen the wrong model.
 */
export function samplingNoise(curve: Curve, n: number): SamplingNoise {
  const reach = firstLagWhere((lag) => curve.at(lag) < FADED, Math.ceil(n / 4));
  const stride = Math.ceil(reach / POINTS);
  const table = Array.from({ length: 2 * POINTS + 2 }, (_, k) =>
    k ? correlationOfBeta(curve.at(k * stride)) : 1,
  );
  const rho = (steps: number): number => {
    const k = Math.floor(steps);
    return k + 1 < table.length ? table[k] + (steps - k) * (table[k + 1] - table[k]) : 0;
  };
  const count = Math.ceil(reach / stride);
  const farError = Math.sqrt((stride * table.slice(1, count + 1).reduce((sum, r) => sum + 2 * r * r, 1)) / n);

  const standardError = (lag: number, here: number): number => {
    const steps = lag / stride;
    if (steps > 2 * count) return farError;
    let sum = 0;
    for (let k = 1; k <= count + steps; k++) {
      sum += (rho(k + steps) + rho(Math.abs(k - steps)) - 2 * here * rho(k)) ** 2;
    }
    return Math.sqrt((stride * sum) / n);
  };
  return {
    shifted(lag, errors) {
      const beta = curve.at(lag);
      const here = correlationOfBeta(beta);
      // On Fisher's scale the interval stays below 1.
      const move =
        errors * Math.min(2 * farError, standardError(lag, here) / Math.max(1 - here * here, 1e-9));
      return betaOfCorrelation(Math.tanh(Math.atanh(Math.min(here, 1 - 1e-12)) + move));
    },
    floor: (errors) => betaOfCorrelation(Math.tanh(errors * farError)),
  };
}
