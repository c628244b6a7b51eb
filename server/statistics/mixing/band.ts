import { type Curve, firstLagWhere, tabulateCurve } from './curve';
import { samplingNoise } from './sampling-noise';
import { NO_SUPPORT, type Support } from './support';

export interface Band {
  lower: Curve;
  upper: Curve;
  floor: number;
  support: Support;
  /** Lags up to this one stand above the floor. */
  measuredLags: number;
}

/** The 95th percentile of the normal law, for a two-sided 90% band. */
const ERRORS = 1.645;
/** A model can only be nearly right, and it more often misses dependence than invents it. */
const MODEL_ERROR = { below: 0.02, above: 0.04 };

/** Bartlett's error is for Gaussian series; regimes and heavy tails are noisier. */
const NON_GAUSSIAN = 1.15;

export function bandAround(curve: Curve, n: number, support: Support = NO_SUPPORT): Band {
  const noise = samplingNoise(curve, n);
  const floor = noise.floor(ERRORS);
  const edge = (lag: number, side: 1 | -1, modelError: number): number => {
    const beta = curve.at(lag);
    const width = Math.hypot(noise.shifted(lag, side * ERRORS * NON_GAUSSIAN) - beta, modelError * beta);
    return Math.min(1, beta + side * width);
  };
  const lower = tabulateCurve((lag) => edge(lag, -1, MODEL_ERROR.below), n);
  const upper = tabulateCurve((lag) => edge(lag, 1, MODEL_ERROR.above), n);
  return {
    lower: { at: (lag) => Math.min(curve.at(lag), lower.at(lag)) },
    upper: { at: (lag) => Math.max(curve.at(lag), upper.at(lag)) },
    floor,
    support,
    measuredLags: firstLagWhere((lag) => curve.at(lag) <= floor, Math.ceil(n / 2)) - 1,
  };
}
