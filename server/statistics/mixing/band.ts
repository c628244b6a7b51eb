import { ONE_SIDED_95 } from './counting/counted-curve';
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

/**
 * The shares of β by which the curve may be off however long the series. A model that the counts bear out can
 * still be wrong by less than they can tell, and counting finds more of β in some processes than in others.
 */
const SYSTEMATIC_ERROR = { model: { below: 0.06, above: 0.08 }, counted: { below: 0.08, above: 0.12 } };
/** Bartlett's error is for Gaussian series; regimes and heavy tails are noisier. */
const NON_GAUSSIAN = 1.15;

/** The 90% band at each lag. Its sampling error is Bartlett's or that of the counts, whichever is larger. */
export function bandAround(curve: Curve, n: number, support: Support = NO_SUPPORT): Band {
  const noise = samplingNoise(curve, n);
  const floor = noise.floor(ONE_SIDED_95);
  const { below, above } = SYSTEMATIC_ERROR[support.missed || support.refuted ? 'counted' : 'model'];
  const edge = (side: 1 | -1, systematic: number): Curve =>
    tabulateCurve((lag) => {
      const beta = curve.at(lag);
      const sampling = Math.max(
        Math.abs(noise.shifted(lag, side * ONE_SIDED_95 * NON_GAUSSIAN) - beta),
        ONE_SIDED_95 * support.standardError(lag),
      );
      return beta + side * Math.hypot(sampling, systematic * beta);
    }, n);
  const lower = edge(-1, below);
  const upper = edge(1, above);
  // The edges are interpolated between fewer lags than the curve may be.
  return {
    lower: { at: (lag) => Math.min(curve.at(lag), lower.at(lag)) },
    upper: { at: (lag) => Math.max(curve.at(lag), upper.at(lag)) },
    floor,
    support,
    measuredLags: firstLagWhere((lag) => curve.at(lag) <= floor, Math.ceil(n / 2)) - 1,
  };
}
