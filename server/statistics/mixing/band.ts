import { ONE_SIDED_95 } from './counting/counted-curve';
import { type Curve, deferred, firstLagWhere, tabulateCurve } from './curve';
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
 * `below` and `above` are the shares of β by which the curve may be off however long the series. A model can be wrong
 * by less than its checks can tell, and counting finds more of β in some processes than in others. `sampling` widens
 * the standard errors, as regimes and heavy tails are noisier than Bartlett's formula and a few blocks suggest.
 * All are set so that the band holds the truth about nine times in ten on the benchmark's tuning sets.
 */
const ALLOWANCE = {
  gaussian: { below: 0.02, above: 0.03, sampling: 1 },
  model: { below: 0.06, above: 0.08, sampling: 1.25 },
  counted: { below: 0.08, above: 0.14, sampling: 1.15 },
};
/** The counts can lie above a model by too little to overrule it. The band then rises by this share of the difference. */
const DOUBT = 0.5;
/** A correlation must reach about this many standard errors to be found, so finding none rules out no less. */
const UNSEEN_ERRORS = 4.5;

/** The 90% band at each lag. Its sampling error is Bartlett's or that of the counts, whichever is larger. */
export function bandAround(curve: Curve, n: number, support: Support = NO_SUPPORT): Band {
  const noise = samplingNoise(curve, n);
  const floor = noise.floor(ONE_SIDED_95);
  const modelFits = !support.missed && !support.refuted;
  const allowance = ALLOWANCE[support.gaussian ? 'gaussian' : modelFits ? 'model' : 'counted'];
  const errors = ONE_SIDED_95 * allowance.sampling;
  const reach = (lag: number, side: 1 | -1, systematic: number): number => {
    const beta = curve.at(lag);
    const sampling = Math.max(
      Math.abs(noise.shifted(lag, side * errors) - beta),
      errors * support.standardError(lag),
    );
    return Math.hypot(sampling, systematic * beta);
  };
  const doubt = (lag: number): number => DOUBT * Math.max(0, support.counted.at(lag) - curve.at(lag));
  const lowerEdge = (lag: number): number => {
    const edge = curve.at(lag) - reach(lag, -1, allowance.below);
    // As far as the counts go, the band takes their estimate in.
    return support.standardError(lag) > 0 && support.counted.at(lag) > 0
      ? Math.min(edge, support.counted.at(lag))
      : edge;
  };
  const unseen = curve.at(1) > 0 ? 0 : noise.floor(UNSEEN_ERRORS);
  const upperEdge = (lag: number): number =>
    Math.max(unseen, curve.at(lag) + doubt(lag) + reach(lag, 1, allowance.above));
  const [lower, upper] = [lowerEdge, upperEdge].map((edge) => deferred(() => tabulateCurve(edge, n)));
  // The edges are interpolated between fewer lags than the curve may be.
  return {
    lower: { at: (lag) => Math.min(curve.at(lag), lower.at(lag)) },
    upper: { at: (lag) => Math.max(curve.at(lag), upper.at(lag)) },
    floor,
    support,
    measuredLags: firstLagWhere((lag) => curve.at(lag) <= floor, Math.ceil(n / 2)) - 1,
  };
}
