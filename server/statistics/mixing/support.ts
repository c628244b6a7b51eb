import { type Curve, zeroCurve } from './curve';

/** What counting on held-out rows says of a fitted curve. The band and the account of the method rest on it. */
export interface Support {
  /** β is at least this whatever the process, but for sampling noise. */
  lowerBound: Curve;
  /** False where the counts contradict the likeliest model, so that the curve rests on them instead. */
  modelFits: boolean;
}

export const NO_SUPPORT: Support = { lowerBound: zeroCurve, modelFits: true };
