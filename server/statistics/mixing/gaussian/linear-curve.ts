import {
  type Dense,
  denseOf,
  eigenpairs,
  eigenvalues,
  stacked,
  timesTransposed,
} from '../../numerics/matrix';
import { type Curve, nextLag, tabulateCurve } from '../curve';
import { type LinearModel, modelAutocovariance, timeConstant } from './linear-model';
import { gaussianBeta } from './total-variation';

/** With long memory β keeps growing with the window, so the curve is for windows of this many rows. */
const LONG_MEMORY_WINDOW = 32;
const LONG_MEMORY_LAGS = 2048;
/** Each lag costs the cube of the window's size, so wider windows are looked at less often. */
const WIDE = 16;
const ROUNDING = 1e-10;
/** A window spans so many time constants of the moving average's inverse, up to so many rows. */
const INVERSE_REACH = { timeConstants: 3, rows: 20_000 };
/** Values taken one by one beyond the model's order: few where the inverse's weights vary smoothly. */
const SINGLES = { smooth: 4, rough: 24 };
/** After this many time constants β is below 1e-7. */
const FADED_TIME_CONSTANTS = 18;
const fewerLags = (lag: number): number => (lag < 32 ? lag + 1 : Math.ceil(1.3 * lag));

/**
 * The window is summarised by its nearest values one by one, then by sums over ever longer stretches.
 * Returns the stretches' edges. An AR(p) needs just p values; a moving average needs its inverse's reach.
 */
function windowEdges({ ar, ma, d }: LinearModel): number[] {
  const order = Math.max(ar.length, ma.length);
  const inverseReach = ma.length ? INVERSE_REACH.timeConstants * timeConstant(ma.map((c) => -c)) : 0;
  const reach = d ? LONG_MEMORY_WINDOW : order + Math.min(inverseReach, INVERSE_REACH.rows);
  const smooth = d !== 0 || (ma.length === 1 && ma[0] < 0);
  const singles = Math.min(reach, order + (smooth ? SINGLES.smooth : SINGLES.rough));
  const edges = [0];
  for (let edge = 0; edge < reach;) {
    edge += edge < singles ? 1 : Math.ceil((edge - singles + 2) / 2);
    edges.push(edge);
  }
  return edges;
}

/**
 * Weights that turn the window's summaries into uncorrelated ones of variance 1. In a nearly deterministic series
 * some are fixed by the others to within rounding; they add nothing and are left out.
 */
function independentParts({ rows: size, entries }: Dense): Dense {
  const spreads = Array.from({ length: size }, (_, i) => Math.sqrt(entries[i * size + i]));
  const correlation = denseOf(size, size, (i, j) => entries[i * size + j] / (spreads[i] * spreads[j]));
  return stacked(
    eigenpairs(correlation)
      .filter(({ value }) => value > ROUNDING)
      .map(({ value, vector }) => vector.map((weight, i) => weight / (spreads[i] * Math.sqrt(value)))),
  );
}

/** The β curve of a Gaussian linear process, from the canonical correlations of its past and future. */
export function linearCurve(model: LinearModel, n: number): Curve {
  const edges = windowEdges(model);
  const size = edges.length - 1;
  const reach = edges.at(-1)!;
  const horizon = reach + Math.min(n, FADED_TIME_CONSTANTS * timeConstant(model.ar)) + 32;
  const lastLag = model.d ? LONG_MEMORY_LAGS : Math.ceil(horizon);
  const gamma = modelAutocovariance(model, lastLag + 2 * reach);

  const between = (distance: (i: number, j: number) => number): Dense => {
    const entries = new Float64Array(size * size);
    for (let i = 0; i < size; i++) {
      for (let j = 0; j <= i; j++) {
        const wide = edges[i + 1] - edges[i];
        const narrow = edges[j + 1] - edges[j];
        const nearest = distance(i, j);
        let sum = 0;
        for (let k = 0; k < wide + narrow - 1; k++) {
          sum += Math.min(k + 1, narrow, wide + narrow - 1 - k) * gamma[Math.abs(nearest + k)];
        }
        entries[i * size + j] = sum;
        entries[j * size + i] = sum;
      }
    }
    return { rows: size, columns: size, entries };
  };

  const within = between((i, j) => edges[i] - edges[j + 1] + 1);
  const whiten = independentParts(within);
  // A Gaussian series looks the same backwards, so the whitened cross-covariance is symmetric.
  const betaAt = (lag: number): number => {
    const cross = between((i, j) => lag + edges[i] + edges[j]);
    return gaussianBeta(Array.from(eigenvalues(timesTransposed(whiten, timesTransposed(whiten, cross)))));
  };
  return tabulateCurve(
    betaAt,
    lastLag,
    model.d ? 'polynomial' : 'exponential',
    size > WIDE ? fewerLags : nextLag,
  );
}
