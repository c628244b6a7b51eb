import { range, sum } from 'd3-array';
import { dot } from '../../numerics/dense';
import { type Dense, denseOf, eigenvalues, times, timesTransposed, whitening } from '../../numerics/matrix';
import { risingPowers } from '../../numerics/matrix-powers';
import { bicPenalty, strongest } from '../candidate';
import { type Curve, tabulateCurve } from '../curve';
import type { Centred } from './burg';
import { gaussianBeta } from './total-variation';

const MAX_ORDER = 6;
const MAX_STATE = 48;
/** Keeps columns that are copies of each other from making the covariance singular. */
const RIDGE = 1e-6;
/** A value is fixed by those before it where the ridge is this share of what they leave unpredicted. Of a copy it is half. */
const SINGULAR = 0.99;

/** The covariance of one column with another `lag` rows earlier. */
function crossCovariance(later: Centred, earlier: Centred, lag: number): number {
  let products = 0;
  let pairs = 0;
  for (const { start, end } of later.runs.filter((run) => run.end - run.start > lag)) {
    products += dot(later.values.subarray(start + lag, end), earlier.values.subarray(start, end - lag));
    pairs += end - start - lag;
    if (!later.present && !earlier.present) continue;
    for (let t = start + lag; t < end; t++)
      if (later.present?.[t] === 0 || earlier.present?.[t - lag] === 0) pairs--;
  }
  // Dividing by the rows that had a partner at lag 0 keeps the matrices positive definite, unless values are missing.
  return products / Math.max(1, pairs + lag);
}

/** Covariance of the `order` rows ending at t + shift with those ending at t, latest first. */
function blockToeplitz(gamma: Dense[], order: number, shift: number): Dense {
  const width = gamma[0].rows;
  return denseOf(order * width, order * width, (row, column) => {
    const lag = shift + Math.floor(column / width) - Math.floor(row / width);
    const i = row % width;
    const j = column % width;
    return lag >= 0 ? gamma[lag].entries[i * width + j] : gamma[-lag].entries[j * width + i];
  });
}

/** The order with the best Schwarz criterion. Orders end where the covariance is no longer positive definite. */
function bestOrder(gamma: Dense[], n: number): number {
  const width = gamma[0].rows;
  const { rows, entries } = whitening(blockToeplitz(gamma, gamma.length, 0), RIDGE);
  // Its diagonal holds the precision of each value given those before.
  const precisions = (order: number): number[] =>
    range(order * width, (order + 1) * width).map((k) => entries[k * rows + k] ** 2);
  const fits = [{ order: 0, evidence: 0 }];
  for (
    let order = 1;
    order < gamma.length && precisions(order).every((each) => each * RIDGE < SINGULAR);
    order++
  ) {
    const gain = 0.5 * n * (sum(precisions(order), Math.log) - sum(precisions(0), Math.log));
    fits.push({ order, evidence: gain - bicPenalty(order * width * width, n) });
  }
  return strongest(fits).order;
}

/** The β curve of the best vector autoregression of several columns' scores, or null if none beats independence. */
export function vectorCurve(columns: Centred[]): Curve | null {
  const width = columns.length;
  const n = Math.min(...columns.map((column) => column.n));
  const maxOrder = Math.max(1, Math.min(MAX_ORDER, Math.floor(MAX_STATE / width)));
  const gamma = range(maxOrder + 1).map((lag) =>
    denseOf(width, width, (i, j) => crossCovariance(columns[i], columns[j], lag)),
  );
  const order = bestOrder(gamma, n);
  if (order === 0) return null;

  // In whitened coordinates, the singular values of the companion's powers are the canonical correlations.
  const whiten = whitening(blockToeplitz(gamma, order, 0), RIDGE);
  const step = timesTransposed(times(whiten, blockToeplitz(gamma, order, 1)), whiten);
  const identity = denseOf(step.rows, step.rows, (i, j) => Number(i === j));
  const ahead = risingPowers(
    range(order - 1).reduce((power) => times(power, step), identity),
    step,
    times,
  );
  return tabulateCurve((lag) => {
    const power = ahead(lag);
    const squares = eigenvalues(timesTransposed(power, power));
    return gaussianBeta(Array.from(squares, (square) => Math.sqrt(Math.max(0, square))));
  }, n);
}
